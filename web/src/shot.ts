/** The controls for a screenshot: its corners, its grid, and what to check in its reading. */

import type { Corners, Point } from "../package/image";
import { arrowKey, count, element, onClick, onImageChosen, setText, setVariables } from "./dom";
import { editGoal } from "./goal";
import { amend, change, current, replace } from "./history";
import { isConvex, projection } from "./perspective";
import { showImage } from "./picture";
import { LONGEST_SIDE } from "./puzzle";
import { readAgain, takeFinished, takeImage, typeOver } from "./shot-reading";
import { fillWithSides } from "./shuffle";
import type { Shot, State } from "./state";

/** An arrow key moves a corner by this part of the image. */
const NUDGE = 0.01;

const frame = element("frame");
const handles = [...frame.querySelectorAll("button")];
const sides = ["shot-rows", "shot-cols"].map(element<HTMLSelectElement>);

function sizeOf({ shot, puzzle }: State): [number, number] {
  return shot?.size ?? [puzzle.rows, puzzle.cols];
}

export function showShot(state: State): void {
  const { shot } = state;
  showImage("shot", shot?.image);
  showImage("cut", shot?.cut);
  element("shot-help").hidden = element("shot-tools").hidden = !shot;
  if (!shot) return;
  const { length } = shot.doubtful;
  const what = shot.isPicture ? "where each piece belongs" : "what was read";
  const how = length > 0 ? `Check the ${count(length, "marked cell")}.` : "Tap one to correct it.";
  setText("shot-help", `The labels say ${what}. ${how}`);
  setText("shot-title", shot.failure === undefined ? "Corners and grid" : "No board was read");
  element("see-finished").hidden = element("choose-finished").hidden = !shot.isPicture;
  for (const id of ["choose-finished", "add-finished"]) {
    setText(id, `${shot.finished ? "Change" : "Add"} the finished picture`);
  }
  element("shot-back").hidden = shot.failure !== undefined;
  sides.forEach((choice, side) => (choice.value = String(sizeOf(state)[side])));
  setVariables(frame, { aspect: shot.width / shot.height });
  showCorners(shot, shot.corners);
}

function showCorners({ width, height }: Shot, corners: Corners): void {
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
function moved(shot: Shot, at: number, across: number, down: number): Corners | undefined {
  const { corners, width, height } = shot;
  const [x, y] = corners[at] as Point;
  const within = (pixel: number, most: number): number => Math.max(0, Math.min(most, pixel));
  const point: Point = [within(x + across * width, width), within(y + down * height, height)];
  const next = corners.with(at, point) as Corners;
  return isConvex(next) ? next : undefined;
}

function withShot(act: (shot: Shot) => unknown): () => void {
  return () => {
    const { shot } = current();
    if (shot) act(shot);
  };
}

function dragCorner(shot: Shot, at: number, start: PointerEvent): void {
  const handle = handles[at] as HTMLElement;
  let { corners } = shot;
  handle.setPointerCapture(start.pointerId);
  handle.onpointermove = ({ clientX, clientY }): void => {
    const across = (clientX - start.clientX) / frame.clientWidth;
    corners = moved(shot, at, across, (clientY - start.clientY) / frame.clientHeight) ?? corners;
    showCorners(shot, corners);
  };
  handle.onpointerup = handle.onpointercancel = (): void => {
    handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
    if (corners !== shot.corners)
      change({ ...current(), shot: { ...shot, corners, isFramed: true } });
  };
}

handles.forEach((handle, at) => {
  handle.onpointerdown = (start): void => withShot((shot) => dragCorner(shot, at, start))();
  handle.onkeydown = (event): boolean => {
    const [direction, { shot }] = [arrowKey(event), current()];
    if (!direction || !shot) return true;
    const along = (less: string, more: string): number =>
      direction === less ? -NUDGE : direction === more ? NUDGE : 0;
    const corners = moved(shot, at, along("left", "right"), along("up", "down"));
    if (corners) change({ ...current(), shot: { ...shot, corners, isFramed: true } });
    return false;
  };
});
for (const choice of sides) {
  fillWithSides(choice, 1, LONGEST_SIDE);
  choice.onchange = withShot((shot) => {
    const size = sides.map(({ value }) => Number(value)) as [number, number];
    change({ ...current(), shot: { ...shot, size } });
  });
}
onImageChosen("choose-shot", takeImage);
onImageChosen("choose-finished", (file) => withShot((shot) => takeFinished(shot, file))());
onClick("add-finished", () => element("choose-finished-file").click());
onClick("see-finished", editGoal);
onClick("adjust", () => amend({ ...current(), editing: "shot" }));
onClick("shot-back", () => amend({ ...current(), editing: "tiles" }));
onClick(
  "read-again",
  withShot((shot) => readAgain({ ...shot, size: sizeOf(current()) })),
);
onClick(
  "type-over",
  withShot((shot) => typeOver(shot, sizeOf(current()))),
);
onClick("drop-shot", () => replace({ ...current(), editing: "tiles", shot: undefined }));
