/** Taps and drags on a grid. A finger must rest before it drags, so that it can also scroll. */

import { cellAt } from "../board-view";
import { current } from "../../store";

const HOLD_MILLISECONDS = 350;
/** A finger that moves this far before then is neither tapping nor holding. */
const DRIFT_PIXELS = 14;

interface Actions {
  tap: (cell: number) => void;
  swap: (a: number, b: number) => void;
}

let isHeld = false;

export function watchDrags(root: HTMLElement, actions: Actions): void {
  root.onpointerdown = (start): void => {
    if (start.button === 0 && start.isPrimary) follow(root, start, actions);
  };
  // These would take the focus from the cell, or open a menu under a resting finger.
  root.onmousedown = (): boolean => false;
  root.oncontextmenu = (): boolean => !isHeld;
  root.addEventListener("touchmove", (event) => isHeld && event.preventDefault(), {
    passive: false,
  });
}

function follow(root: HTMLElement, start: PointerEvent, { tap, swap }: Actions): void {
  const cellOf = (event: PointerEvent): number => cellAt(root, event, current().puzzle);
  const [from, views] = [cellOf(start), [...root.children] as HTMLElement[]];
  const view = views[from] as HTMLElement;
  let hasDrifted = false;
  isHeld = start.pointerType === "mouse";
  const timer = setTimeout(() => {
    isHeld ||= !hasDrifted;
    view.classList.toggle("dragged", isHeld);
  }, HOLD_MILLISECONDS);
  root.setPointerCapture(start.pointerId);
  root.onpointermove = (event): void => {
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    hasDrifted ||= Math.hypot(x, y) >= DRIFT_PIXELS;
    if (!isHeld || !hasDrifted) return;
    view.classList.add("dragged");
    view.style.transform = `translate(${x}px, ${y}px)`;
    const to = cellOf(event);
    views.forEach((other, cell) => other.classList.toggle("target", cell === to && to !== from));
  };
  root.onpointerup = root.onpointercancel = (end): void => {
    const wasDrag = isHeld && hasDrifted && cellOf(end) !== from;
    clearTimeout(timer);
    root.onpointermove = root.onpointerup = root.onpointercancel = null;
    for (const other of views) other.classList.remove("dragged", "target");
    view.style.transform = "";
    isHeld = false;
    if (end.type === "pointercancel") return;
    if (wasDrag) swap(from, cellOf(end));
    else if (!hasDrifted || cellOf(end) === from) tap(from);
  };
}
