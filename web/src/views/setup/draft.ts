/** The screen for an image's corners and grid, which is also that of an image that was not read. */

import type { Corners, Point, Unread } from "../../../package/image";
import { cancelDraft, isAdjusting, reframe, removeImage } from "../../actions/shots";
import { isConvex, projection } from "../../platform/perspective";
import { LONGEST_SIDE } from "../../state/puzzle";
import type { Draft, State } from "../../state/state";
import { act, current } from "../../store";
import { cutForTyping, readAgain, turn } from "../../work/shot-reading";
import { arrowKey, element, fillWithSides, onClick, setText, setVariables } from "../dom";
import { showImage } from "../picture";

/** An arrow key moves a corner by this part of the image. */
const NUDGE = 0.01;
const HOW = "Drag the rings to the outer corners of the tiles, set the grid, and read it again.";
const REASONS: Record<Unread["failure"], string> = {
  noBoard: `No puzzle was found in it. ${HOW}`,
  several: "It shows several boards. Drag the rings to the corners of one, and read it again.",
  otherSize: "Its grid has another size, which is now set below. Read it again, or type over it.",
  wrongNumbers: `Some of its numbers are repeated or missing. Check the corners and the grid, or type over it. Walls and several gaps cannot be read.`,
  noGap: "Every cell has a number, so which is the gap? Say so below, or type over it.",
  noPicture: "Its pieces make no one picture. Add the finished picture, or check the grid.",
  otherPicture: `Its tiles do not match the finished picture. ${HOW}`,
};

const frame = element("frame");
const handles = [...frame.querySelectorAll("button")];
const sides = ["shot-rows", "shot-cols"].map(element<HTMLSelectElement>);

function sizeOf({ draft, puzzle }: State): readonly [number, number] {
  return draft?.size ?? [puzzle.rows, puzzle.cols];
}

export function showDraft(state: State, draft: Draft): void {
  const [{ failure, finished }, [rows, cols]] = [draft, sizeOf(state)];
  showImage("shot", draft.image);
  setText("shot-title", failure ? "No board was read" : "Corners and grid");
  setText("shot-reason", failure ? REASONS[failure] : HOW);
  element("shot-heading").className = failure ? "notice" : "";
  setText("add-finished", `${finished ? "Change" : "Add"} the finished picture`);
  setText("name-gap", `${rows * cols} is the gap`);
  element("name-gap").hidden = failure !== "noGap";
  element("shot-back").hidden = !isAdjusting(state);
  sides.forEach((choice, side) => (choice.value = String([rows, cols][side])));
  setVariables(frame, { aspect: draft.width / draft.height });
  showCorners(draft, draft.corners);
}

function showCorners({ width, height }: Draft, corners: Corners): void {
  const [[rows, cols], project] = [sizeOf(current()), projection(corners)];
  const line = (from: Point, to: Point): string => `M${from.join()}L${to.join()}`;
  const parts = (cells: number): number[] => [...Array(cells + 1).keys()].map((at) => at / cells);
  const lines = [
    ...parts(rows).map((down) => line(project(0, down), project(1, down))),
    ...parts(cols).map((across) => line(project(across, 0), project(across, 1))),
  ];
  element("lattice").setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const path of element("lattice").children) path.setAttribute("d", lines.join(""));
  corners.forEach(([x, y], at) =>
    setVariables(handles[at] as HTMLElement, { x: x / width, y: y / height }),
  );
}

/** The corners after one has moved by parts of the image, unless that folds the board. */
function moved(draft: Draft, at: number, across: number, down: number): Corners | undefined {
  const { corners, width, height } = draft;
  const [x, y] = corners[at] as Point;
  const within = (pixel: number, most: number): number => Math.max(0, Math.min(most, pixel));
  const point: Point = [within(x + across * width, width), within(y + down * height, height)];
  const next = corners.with(at, point) as Corners;
  return isConvex(next) ? next : undefined;
}

function dragCorner(draft: Draft, at: number, start: PointerEvent): void {
  const handle = handles[at] as HTMLElement;
  let { corners } = draft;
  handle.setPointerCapture(start.pointerId);
  handle.onpointermove = ({ clientX, clientY }): void => {
    const across = (clientX - start.clientX) / frame.clientWidth;
    corners = moved(draft, at, across, (clientY - start.clientY) / frame.clientHeight) ?? corners;
    showCorners(draft, corners);
  };
  handle.onpointerup = handle.onpointercancel = (): void => {
    handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
    if (corners !== draft.corners) act(reframe, { corners, isFramed: true });
  };
}

function onDraftClick(
  id: string,
  work: (draft: Draft, size: readonly [number, number]) => unknown,
): void {
  onClick(id, () => {
    const { draft } = current();
    if (draft) work(draft, sizeOf(current()));
  });
}

handles.forEach((handle, at) => {
  handle.onpointerdown = (start): void => {
    const { draft } = current();
    if (draft) dragCorner(draft, at, start);
  };
  handle.onkeydown = (event): boolean => {
    const [direction, { draft }] = [arrowKey(event), current()];
    if (!direction || !draft) return true;
    const along = (less: string, more: string): number =>
      direction === less ? -NUDGE : direction === more ? NUDGE : 0;
    const corners = moved(draft, at, along("left", "right"), along("up", "down"));
    if (corners) act(reframe, { corners, isFramed: true });
    return false;
  };
});
for (const choice of sides) {
  fillWithSides(choice, LONGEST_SIDE);
  choice.onchange = (): void => {
    act(reframe, { size: sides.map(({ value }) => Number(value)) as [number, number] });
  };
}
onDraftClick("read-again", (draft, size) => readAgain({ ...draft, size }));
onDraftClick("name-gap", (draft, size) => readAgain({ ...draft, size, blank: size[0] * size[1] }));
onDraftClick("type-over", cutForTyping);
onDraftClick("turn", turn);
onClick("another-image", () => element("choose-shot-file").click());
onClick("add-finished", () => element("choose-finished-file").click());
onClick("shot-back", () => act(cancelDraft));
onClick("drop-shot", () => act(removeImage));
