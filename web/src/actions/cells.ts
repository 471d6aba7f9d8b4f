/** Changing the cells of the start or of the goal, whichever is on show. */

import { amend, change, type Change } from "../state/change";
import { isSame, swapped } from "../state/puzzle";
import { cellsOf, emptyOf, tilesLeft } from "../state/sheet";
import { withPuzzle, type Shot, type State } from "../state/state";

/** The user has chosen what the cells `seen` hold. Any other that changes is in doubt. */
export function setCells(state: State, cells: readonly number[], seen: readonly number[]): Change {
  const isChanged = !isSame(cells, cellsOf(state));
  if (state.editing === "goal") return isChanged ? change(withGoal(state, cells)) : amend(state);
  const { puzzle, shot, pieces } = state;
  const next = withPuzzle(state, { ...puzzle, tiles: cells });
  if (!shot) return isChanged ? change(next) : amend(state);
  const displaced = [...cells.keys()].filter((cell) => cells[cell] !== puzzle.tiles[cell]);
  const doubtful = [...new Set([...shot.doubtful, ...displaced])].filter(
    (it) => !seen.includes(it),
  );
  const vouched = Object.entries(shot.labels).filter(([cell]) => !displaced.includes(Number(cell)));
  const labels = Object.fromEntries([
    ...vouched,
    ...seen.map((cell) => [cell, cells[cell]]),
  ]) as Shot["labels"];
  // Over a screenshot, the pieces stay where they are and their labels change.
  const relabelled = pieces && { ...pieces, layout: cells };
  return change({ ...next, pieces: relabelled, shot: { ...shot, doubtful, labels } });
}

function withGoal(state: State, goal: readonly number[]): State {
  const { puzzle, shot } = state;
  if (puzzle.goalName !== "pictured")
    return withPuzzle(state, { ...puzzle, goal, goalName: "custom" });
  const homes = { ...shot?.homes };
  goal.forEach((tile, cell) => {
    if (tile !== puzzle.goal[cell]) homes[cell] = puzzle.tiles.indexOf(tile);
  });
  return { ...withPuzzle(state, { ...puzzle, goal }), shot: shot && { ...shot, homes } };
}

export function select(state: State, cell: number | undefined): Change {
  return amend({ ...state, cursor: cell === undefined ? undefined : { cell } });
}

function thenSelect(done: Change, cell: number | undefined): Change {
  return { ...done, state: select(done.state, cell).state };
}

export function swapCells(state: State, a: number, b: number): Change {
  const done = setCells(state, swapped(cellsOf(state), a, b), [a, b]);
  return state.cursor?.cell === a ? thenSelect(done, b) : done;
}

export function clearCell(state: State, cell: number): Change {
  return thenSelect(setCells(state, cellsOf(state).with(cell, emptyOf(state)), [cell]), cell);
}

/** Clears the cell, or the one before it if it is clear. */
export function backspace(state: State, cell: number): Change {
  return clearCell(state, cellsOf(state)[cell] === emptyOf(state) ? Math.max(cell - 1, 0) : cell);
}

/** From the keypad. A tile that is on the board already changes places with the cursor's. */
export function putTile(state: State, tile: number): Change {
  const [cells, empty, left] = [cellsOf(state), emptyOf(state), tilesLeft(state)];
  const cell = state.cursor?.cell ?? Math.max(cells.indexOf(empty), 0);
  const isOnBoard = tile === empty ? tile === 0 && left.length === 0 : !left.includes(tile);
  const other = isOnBoard && cells[cell] !== tile ? cells.indexOf(tile) : -1;
  const done = setCells(state, other < 0 ? cells.with(cell, tile) : swapped(cells, cell, other), [
    cell,
  ]);
  const isFinished = state.editing === "tiles" ? tilesLeft(done.state).length === 0 : other >= 0;
  const nextEmpty = cellsOf(done.state).indexOf(empty, cell + 1);
  const next = nextEmpty < 0 ? Math.min(cell + 1, cells.length - 1) : nextEmpty;
  return thenSelect(done, isFinished ? undefined : next);
}
