/** Changing the cells of the start or of the goal, whichever is on show. */

import { amend, change, Refusal, type Change } from "../state/change";
import { hasSameWalls, isSame, standardName, swapped, WALL } from "../state/puzzle";
import { ownLayout } from "../state/reading";
import { cellsOf, emptyOf, tilesLeft } from "../state/sheet";
import { withPuzzle, type Shot, type State } from "../state/state";
import { addGap, moveWall, toggleWall } from "./shapes";

/** The user has chosen what the cells `seen` hold. Any other that changes is in doubt. */
export function setCells(state: State, cells: readonly number[], seen: readonly number[]): Change {
  if (!hasSameWalls(cells, cellsOf(state))) {
    throw new Refusal("The goal has the walls of the start", "press Done, and change them there");
  }
  const isChanged = !isSame(cells, cellsOf(state));
  if (state.editing === "goal") return isChanged ? change(withGoal(state, cells)) : amend(state);
  const { puzzle, shot, pieces } = state;
  const [filled, name] = [{ ...puzzle, tiles: cells }, standardName(puzzle)];
  // Around walls the tiles may be numbered in two ways, which shows once they are all there.
  const next = withPuzzle(state, {
    ...filled,
    goal: (name && ownLayout(filled, name)) ?? puzzle.goal,
  });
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

/** Puts a tile or a wall on a cell, whatever was there. */
export function setCell(state: State, cell: number, tile: number): Change {
  const changesWall =
    state.editing === "tiles" && (tile === WALL) !== (cellsOf(state)[cell] === WALL);
  if (!changesWall) return setCells(state, cellsOf(state).with(cell, tile), [cell]);
  const shaped = toggleWall(state, cell);
  return tile === WALL ? shaped : change(setCell(shaped.state, cell, tile).state);
}

export function select(state: State, cell: number | undefined): Change {
  return amend({ ...state, cursor: cell === undefined ? undefined : { cell } });
}

function thenSelect(done: Change, cell: number | undefined): Change {
  return { ...done, state: select(done.state, cell).state };
}

export function swapCells(state: State, a: number, b: number): Change {
  const cells = swapped(cellsOf(state), a, b);
  const movesWall = state.editing === "tiles" && !hasSameWalls(cells, cellsOf(state));
  const done = movesWall ? moveWall(state, a, b) : setCells(state, cells, [a, b]);
  return state.cursor?.cell === a ? thenSelect(done, b) : done;
}

export function clearCell(state: State, cell: number): Change {
  return thenSelect(setCell(state, cell, emptyOf(state)), cell);
}

/** Clears the cell, or the one before it if it is clear. */
export function backspace(state: State, cell: number): Change {
  return clearCell(state, cellsOf(state)[cell] === emptyOf(state) ? Math.max(cell - 1, 0) : cell);
}

/** The cell that a key of the keypad fills. */
export function keyedCell(state: State): number {
  return state.cursor?.cell ?? Math.max(cellsOf(state).indexOf(emptyOf(state)), 0);
}

function nextEmpty(state: State, cell: number): number {
  const next = cellsOf(state).indexOf(emptyOf(state), cell + 1);
  return next < 0 ? Math.min(cell + 1, cellsOf(state).length - 1) : next;
}

/** From the keypad. A tile that is on the board already changes places with the cursor's. */
export function putTile(state: State, tile: number): Change {
  const [cells, left, cell] = [cellsOf(state), tilesLeft(state), keyedCell(state)];
  const isOnBoard =
    tile === emptyOf(state) ? tile === 0 && left.length === 0 : !left.includes(tile);
  const other =
    isOnBoard && cells[cell] !== tile && cells[cell] !== WALL ? cells.indexOf(tile) : -1;
  const done =
    other < 0 ? setCell(state, cell, tile) : setCells(state, swapped(cells, cell, other), [cell]);
  const isFinished = state.editing === "tiles" ? tilesLeft(done.state).length === 0 : other >= 0;
  return thenSelect(done, isFinished ? undefined : nextEmpty(done.state, cell));
}

/** From the keypad. The cursor goes on only while there are tiles to place. */
export function putFixture(state: State, fixture: "wall" | "gap"): Change {
  const cell = keyedCell(state);
  const done = (fixture === "wall" ? toggleWall : addGap)(state, cell);
  return thenSelect(done, tilesLeft(done.state).length > 0 ? nextEmpty(done.state, cell) : cell);
}
