/** The board with tiles that slide. */

import type { Direction } from "taquin";
import { create, element, setVariables } from "./dom";
import { boardOf, markOf, WALL, type Puzzle } from "../state/puzzle";
import type { Position, Step } from "../state/moves";
import { layoutOf, type State } from "../state/state";

/** A press that moves at least this many pixels is a swipe. */
const SWIPE_PIXELS = 18;

const root = element("board");
/** By the cell where each tile began. */
let views: HTMLElement[] = [];
let shown: { start: Puzzle; layout: readonly number[]; position?: Position } | undefined;

export function place(view: HTMLElement, cell: number, cols: number): void {
  setVariables(view, { row: Math.floor(cell / cols), col: cell % cols });
}

/** Gives a tile's element its part of the picture. */
export function dress(
  view: HTMLElement,
  tile: number,
  layout: readonly number[],
  cols: number,
): void {
  const part = tile > 0 ? layout.indexOf(tile) : -1;
  setVariables(view, { "part-row": Math.floor(part / cols), "part-col": part % cols });
  view.classList.toggle("pictured", part >= 0);
}

/** Tiles glide from where they were shown last, while the start is the same. */
export function showBoard(state: State, position: Position, next: Step | undefined): void {
  const [start, layout] = [state.puzzle, layoutOf(state)];
  if (shown?.start !== start || shown.layout !== layout) {
    shown = { start, layout };
    views = start.tiles.map((tile) =>
      create("div", tile === WALL ? "tile wall" : "tile", markOf(tile)),
    );
    views.forEach((view, cell) => dress(view, start.tiles[cell] ?? 0, layout, start.cols));
    root.replaceChildren(...views.filter((_, cell) => start.tiles[cell] !== 0));
  }
  position.origins.forEach((origin, cell) => {
    const view = views[origin] as HTMLElement;
    if (shown?.position?.origins[cell] !== origin) place(view, cell, start.cols);
    view.classList.toggle(
      "home",
      start.goal[cell] !== WALL && position.tiles[cell] === start.goal[cell],
    );
    view.classList.toggle("marked", next?.cells.includes(cell) === true);
  });
  root.dataset.next = next?.direction ?? "";
  shown.position = position;
  const rows = boardOf(position).map((row) =>
    row.map((tile) => (tile === WALL ? "wall" : tile || "gap")).join(" "),
  );
  root.ariaLabel = `The board, row by row: ${rows.join("; ")}`;
}

export function setSlideTime(milliseconds: number): void {
  setVariables(root, { "slide-time": `${milliseconds}ms` });
}

/** Hears of each tap or swipe on the board, with the cell where it began. */
export function onStroke(listen: (cell: number, swipe?: Direction) => void): void {
  root.onpointerdown = (start): void => {
    if (start.button !== 0 || !shown) return;
    const cell = cellAt(root, start, shown.start);
    root.setPointerCapture(start.pointerId);
    root.onpointerup = root.onpointercancel = (end): void => {
      root.onpointerup = root.onpointercancel = null;
      const [x, y] = [end.clientX - start.clientX, end.clientY - start.clientY];
      const across = x > 0 ? "right" : "left";
      const swipe = Math.abs(x) > Math.abs(y) ? across : y > 0 ? "down" : "up";
      if (end.type === "pointerup")
        listen(cell, Math.hypot(x, y) < SWIPE_PIXELS ? undefined : swipe);
    };
  };
}

/** By the grid and not by the elements, which may still be gliding. */
export function cellAt(
  grid: HTMLElement,
  { clientX, clientY }: MouseEvent,
  { rows, cols }: Puzzle,
): number {
  const box = grid.getBoundingClientRect();
  const along = (offset: number, length: number, cells: number): number =>
    Math.max(0, Math.min(cells - 1, Math.floor((offset / length) * cells)));
  const row = along(clientY - box.top - grid.clientTop, grid.clientHeight, rows);
  return row * cols + along(clientX - box.left - grid.clientLeft, grid.clientWidth, cols);
}
