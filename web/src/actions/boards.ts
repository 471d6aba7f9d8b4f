/** New starts: empty, shuffled, resized, or where the user's moves end. */

import { generate, inspect, type Board, type BoardOptions } from "taquin";
import { amend, change, orRefuse, replace, type Change } from "../state/change";
import { ANY, goalOf, goalRows, inRows, isComplete, isSameSize, isShaped } from "../state/puzzle";
import { standardName, swapped, type Puzzle } from "../state/puzzle";
import {
  attempt,
  emptyPuzzle,
  inheritedGoal,
  readPuzzle,
  withStandardGoal,
} from "../state/reading";
import { positionOf, rearranged, replaced, withMoves, type State } from "../state/state";
import { lostGoal } from "./goals";
import { adjust } from "./shots";

const DISTANCES = [8, 16, 28, 44];
/** By cells: on these small boards, every full goal has boards this far away and few have farther. */
const FARTHEST: Record<number, number> = { 4: 6, 6: 21, 8: 35, 9: 30 };

/** What a shuffle asks of the solver. A `distance` of 0 is any. */
export interface Deal {
  readonly size: [number, number];
  readonly goal: BoardOptions["goal"];
  readonly distance: number;
}

function distancesOn(rows: number, cols: number): number[] {
  if (Math.min(rows, cols) === 1) return [];
  return [...new Set(DISTANCES.map((it) => Math.min(it, FARTHEST[rows * cols] ?? it)))];
}

/** A board with a shape is shuffled from one whole goal, which tells no distance to a partial one. */
export function difficultiesOf(puzzle: Puzzle): number[] {
  return isShaped(puzzle) && puzzle.goal.includes(ANY) ? [] : distancesOn(puzzle.rows, puzzle.cols);
}

/** Only a whole goal tells the solver the walls, the gaps and the numbers. */
function goalToShuffle(puzzle: Puzzle): Deal["goal"] {
  if (!isShaped(puzzle)) return goalOf(puzzle);
  const options = { goal: goalOf(puzzle) };
  const read = (board: readonly number[]): Board | undefined =>
    attempt(() => inspect(inRows(board, puzzle.cols), options).goal);
  if (isComplete(puzzle, "goal")) return goalRows(puzzle);
  return (
    (isComplete(puzzle) && read(puzzle.tiles)) ||
    (read(withStandardGoal(puzzle, "last").goal) ?? options.goal)
  );
}

export function chooseDifficulty(state: State, difficulty: number): Change {
  return amend({ ...state, difficulty });
}

export function dealOf({ puzzle, difficulty }: State, size?: [number, number]): Deal {
  const [rows, cols] = size ?? [puzzle.rows, puzzle.cols];
  const isKept = isSameSize(puzzle, { rows, cols });
  const goal = isKept ? goalToShuffle(puzzle) : inheritedGoal(puzzle, rows, cols);
  const distances = isKept ? difficultiesOf(puzzle) : distancesOn(rows, cols);
  const distance = distances.findLast((it) => it <= difficulty) ?? 0;
  return { size: [rows, cols], goal, distance };
}

/** Without a `board`, it makes a random one. */
export function takeDeal(state: State, { size, goal, distance }: Deal, board?: Board): Change {
  const old = state.puzzle;
  const dealt = orRefuse("No board was made", () =>
    readPuzzle(board ?? generate(size, { goal }), goal),
  );
  const puzzle = isSameSize(old, dealt) ? { ...old, tiles: dealt.tiles } : dealt;
  const next = { ...withMoves(rearranged(state, puzzle), []), difficulty: distance };
  return replace(next, lostGoal(old, puzzle));
}

export function shuffleAtRandom(state: State): Change {
  return takeDeal(state, { ...dealOf(state), distance: 0 });
}

export function typeAnew(state: State): Change {
  const { rows, cols } = state.puzzle;
  const puzzle = emptyPuzzle(state.puzzle, rows, cols);
  return replace(
    { ...replaced(state, puzzle), cursor: { cell: 0 } },
    lostGoal(state.puzzle, puzzle),
  );
}

/** Whether a change of size should bring a shuffled board. If not, `resize` makes it. */
export function isDealtOnResize({ shot, puzzle }: State): boolean {
  return !shot && isComplete(puzzle);
}

/** A screenshot gets another grid. A board that is being typed keeps its tiles, in their order. */
export function resize(state: State, rows: number, cols: number): Change {
  const { shot, puzzle: old, cursor } = state;
  if (shot) return adjust(state, [rows, cols]);
  if (isSameSize(old, { rows, cols })) return amend(state);
  const empty = emptyPuzzle(old, rows, cols);
  const typed = {
    ...empty,
    gaps: old.gaps,
    tiles: empty.tiles.map((_, cell) => old.tiles[cell] ?? 0),
  };
  const fit = (): Puzzle => withStandardGoal(typed, standardName(empty) ?? "last");
  const puzzle = orRefuse("The walls and gaps do not fit that size", fit);
  const kept = cursor && cursor.cell < rows * cols ? cursor : undefined;
  return replace({ ...replaced(state, puzzle), cursor: kept }, lostGoal(old, puzzle));
}

export function startFromMoves(state: State): Change {
  const puzzle = { ...state.puzzle, tiles: positionOf(state).tiles };
  return replace(withMoves(rearranged(state, puzzle), []));
}

export function confirmTiles(state: State): Change {
  const shot = state.shot && { ...state.shot, doubtful: [] };
  return change({ ...state, shot, isChecked: true, cursor: undefined });
}

/** For two tiles that the user has swapped on their own puzzle. */
export function swapTiles(state: State, a: number, b: number): Change {
  return change(rearranged(state, { ...state.puzzle, tiles: swapped(state.puzzle.tiles, a, b) }));
}
