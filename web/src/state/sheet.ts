/** The cells that the first tab has on its board: the start, or else the goal. */

import { ANY, stockOf, without } from "./puzzle";
import type { State } from "./state";

export function cellsOf({ editing, puzzle }: State): readonly number[] {
  return editing === "goal" ? puzzle.goal : puzzle.tiles;
}

/** What a cell holds when nothing has been put there. */
export function emptyOf({ editing }: State): number {
  return editing === "goal" ? ANY : 0;
}

/** Every tile that belongs in these cells. */
export function tilesFor(state: State): number[] {
  return stockOf(state.puzzle, state.editing);
}

export function tilesLeft(state: State): number[] {
  return without(tilesFor(state), cellsOf(state));
}
