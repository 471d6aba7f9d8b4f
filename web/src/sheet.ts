/** The cells that the first tab has on its board: the start, or else the goal. */

import { change, current } from "./history";
import { ANY, stockOf, without } from "./puzzle";
import { edited, type State } from "./state";

export function cellsOf({ editing, puzzle }: State): readonly number[] {
  return editing === "goal" ? puzzle.goal : puzzle.tiles;
}

/** What a cell holds when nothing has been put there. */
export function emptyOf({ editing }: State): number {
  return editing === "goal" ? ANY : 0;
}

/** Every tile that belongs in these cells. */
export function tilesFor(state: State): number[] {
  const { editing, puzzle } = state;
  return stockOf(editing === "goal" ? puzzle.tiles : puzzle.goal);
}

export function tilesLeft(state: State): number[] {
  return without(tilesFor(state), cellsOf(state));
}

/** The user has looked at the cells `seen`, so they are no longer in doubt. */
export function setCells(cells: readonly number[], seen: readonly number[]): void {
  const state = current();
  const { editing, puzzle } = state;
  const doubtful = state.shot?.doubtful.filter(
    (cell) => editing === "goal" || !seen.includes(cell),
  );
  const shot = state.shot && doubtful && { ...state.shot, doubtful };
  if (cells.every((tile, cell) => tile === cellsOf(state)[cell])) {
    if (doubtful?.length !== state.shot?.doubtful.length) change({ ...state, shot });
  } else if (editing === "goal") {
    change(edited(state, { ...puzzle, goal: cells, goalName: "custom" }));
  } else change({ ...edited(state, { ...puzzle, tiles: cells }), shot });
}
