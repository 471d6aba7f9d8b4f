/** The board with tiles that slide. */

import { create, element, setVariables } from "./dom";
import { boardOf, type Puzzle } from "./puzzle";
import type { Position, Step } from "./slides";
import type { State } from "./state";

const root = element("board");
/** By the cell where each tile began. */
let views: HTMLElement[] = [];
let shown: { start: Puzzle; layout: readonly number[]; position?: Position } | undefined;

/** The tile in each cell of the picture. */
export function layoutOf({ picture, puzzle }: State): readonly number[] {
  return picture?.isCut ? puzzle.tiles : puzzle.goal;
}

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
    views = start.tiles.map((tile) => create("div", "tile", String(tile)));
    views.forEach((view, cell) => dress(view, start.tiles[cell] ?? 0, layout, start.cols));
    root.replaceChildren(...views.filter((_, cell) => start.tiles[cell] !== 0));
  }
  position.origins.forEach((origin, cell) => {
    const view = views[origin] as HTMLElement;
    if (shown?.position?.origins[cell] !== origin) place(view, cell, start.cols);
    view.classList.toggle("home", position.tiles[cell] === start.goal[cell]);
    view.classList.toggle("marked", next?.cells.includes(cell) === true);
  });
  root.dataset.next = next?.direction ?? "";
  shown.position = position;
  const rows = boardOf(position).map((row) => row.map((tile) => tile || "gap").join(" "));
  root.ariaLabel = `The board, row by row: ${rows.join("; ")}`;
}

export function setSlideTime(milliseconds: number): void {
  setVariables(root, { "slide-time": `${milliseconds}ms` });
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
