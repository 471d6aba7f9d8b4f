/** Walls and further gaps. Each takes the room of a tile, in the start and in the goal. */

import { amend, change, orRefuse, Refusal, type Change } from "../state/change";
import {
  ANY,
  hasLikeTiles,
  isComplete,
  standardName,
  stockOf,
  swapped,
  WALL,
} from "../state/puzzle";
import type { Puzzle } from "../state/puzzle";
import { ownLayout, withStandardGoal } from "../state/reading";
import { withPuzzle, type State } from "../state/state";

const TITLE = "The shape is as it was";

function reshaped(state: State, puzzle: Puzzle, text?: string): Change {
  if (state.shot || state.pieces) {
    const cause = "a board from an image cannot have walls or several gaps: type it in instead";
    throw new Refusal(TITLE, cause);
  }
  const name = standardName(puzzle);
  const fitted = name
    ? orRefuse(TITLE, () => withStandardGoal(puzzle, name))
    : { ...puzzle, goalName: "custom" as const };
  const next = { ...withPuzzle(state, fitted), picturedGoal: undefined };
  return change(next, text ? { title: "", text } : undefined);
}

function replacing(cells: readonly number[], tile: number, other: number): readonly number[] {
  return cells.includes(tile) ? cells.with(cells.indexOf(tile), other) : cells;
}

/** Puts a wall or a further gap on `cell`. A whole board loses the tile there, any other its highest. */
function displace(state: State, cell: number, fixture: typeof WALL | 0): Change {
  const { puzzle } = state;
  const [stock, there] = [stockOf(puzzle, "tiles"), puzzle.tiles[cell] ?? 0];
  if (stock.length < 2) throw new Refusal(TITLE, "a board needs at least one tile");
  const lost = isComplete(puzzle) && there > 0 ? there : (stock.at(-1) as number);
  const tiles = (lost === there ? puzzle.tiles : replacing(puzzle.tiles, lost, 0)).with(
    cell,
    fixture,
  );
  const goal =
    fixture === WALL
      ? replacing(puzzle.goal, lost, puzzle.goal[cell] ?? ANY).with(cell, WALL)
      : replacing(puzzle.goal, lost, 0);
  const next = { ...puzzle, tiles, goal, gaps: puzzle.gaps + Number(fixture === 0) };
  if (lost === stock.at(-1) || hasLikeTiles(stock) || ownLayout(next, "last"))
    return reshaped(state, next);
  const left = stock.filter((tile) => tile !== lost);
  const closed = (cells: readonly number[]): number[] =>
    cells.map((tile) => left.indexOf(tile) + 1 || tile);
  const text = `tile ${lost} is gone, so the tiles are now numbered 1 to ${left.length}`;
  return reshaped(state, { ...next, tiles: closed(tiles), goal: closed(goal) }, text);
}

/** The tile that the board gains when a wall or a gap goes: the lowest that it lacks. */
function gained(puzzle: Puzzle): number {
  const stock = new Set(stockOf(puzzle, "tiles"));
  let tile = 1;
  while (stock.has(tile)) tile++;
  return tile;
}

export function toggleWall(state: State, cell: number): Change {
  const { puzzle } = state;
  if (puzzle.tiles[cell] !== WALL) return displace(state, cell, WALL);
  const tile = gained(puzzle);
  const tiles = puzzle.tiles.with(cell, isComplete(puzzle) ? tile : 0);
  const goal = puzzle.goal.with(cell, puzzle.goal.includes(ANY) ? ANY : tile);
  return reshaped(state, { ...puzzle, tiles, goal });
}

/** Swaps two cells of which one is a wall. */
export function moveWall(state: State, a: number, b: number): Change {
  const { puzzle } = state;
  return reshaped(state, {
    ...puzzle,
    tiles: swapped(puzzle.tiles, a, b),
    goal: swapped(puzzle.goal, a, b),
  });
}

export function addGap(state: State, cell: number): Change {
  const open = state.puzzle.tiles[cell] === WALL ? toggleWall(state, cell).state : state;
  return displace(open, cell, 0);
}

/** On a whole board, a tile fills the gap on `cell`, or else the first. */
export function removeGap(state: State, cell: number): Change {
  const { puzzle } = state;
  if (puzzle.gaps === 1) return amend(state);
  const [tile, gap] = [gained(puzzle), puzzle.tiles[cell] === 0 ? cell : puzzle.tiles.indexOf(0)];
  const tiles = isComplete(puzzle) ? puzzle.tiles.with(gap, tile) : puzzle.tiles;
  return reshaped(state, {
    ...puzzle,
    tiles,
    goal: replacing(puzzle.goal, 0, tile),
    gaps: puzzle.gaps - 1,
  });
}
