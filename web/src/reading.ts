/** Puzzles from whatever the solver can read. */

import { check, generate, inspect } from "taquin";
import type { Board, BoardError, BoardInput, BoardOptions, GoalName, Inspection } from "taquin";
import { isLink, tabOf } from "./link";
import { ANY, goalOf, hasLikeTiles, LONGEST_SIDE, type Puzzle } from "./puzzle";
import { replaced, type State } from "./state";
import { verdictOf } from "./verdict";

export interface Reading {
  readonly state: State;
  readonly notices: string[];
}

function puzzleOf(read: Inspection, goalName: Puzzle["goalName"]): Puzzle {
  const { rows, cols, board, goal, partialGoal } = read;
  if (Math.max(rows, cols) > LONGEST_SIDE) {
    throw new Error(
      `this board is ${rows}x${cols}, and the page takes sides up to ${LONGEST_SIDE}`,
    );
  }
  const marks = partialGoal?.split(/[\s/]+/);
  const cells = goal.flat().map((tile, cell) => (marks?.[cell] === "?" ? ANY : tile));
  return { rows, cols, tiles: board.flat(), goal: cells, goalName };
}

export function readPuzzle(board: BoardInput, options: BoardOptions): Puzzle {
  const { goal = "last" } = options;
  return puzzleOf(
    inspect(board, options),
    typeof goal === "string" ? (goal as GoalName) : "custom",
  );
}

/** The cells of a standard goal. */
export function standardGoal({ rows, cols }: Puzzle, goal: GoalName): readonly number[] {
  return generate([rows, cols], { goal, walk: 0 }).flat();
}

/** The puzzle whose goal the next one takes over. A picture's goal goes with its pieces. */
export function bequeathed({ puzzle, shot }: State): Puzzle {
  if (!shot?.isPicture) return puzzle;
  return { ...puzzle, goalName: "last", goal: standardGoal(puzzle, "last") };
}

/** The goal that a board of this size takes over from the puzzle before it. */
export function inheritedGoal(old: Puzzle, rows: number, cols: number): BoardOptions["goal"] {
  const fits = old.goalName !== "custom" || (rows === old.rows && cols === old.cols);
  return fits ? goalOf(old) : "last";
}

/** A solved board of another size. */
export function resized(old: Puzzle, rows: number, cols: number): Puzzle {
  const goal = inheritedGoal(old, rows, cols);
  return readPuzzle(generate([rows, cols], { goal, walk: 0 }), { goal });
}

/** What to say if a new puzzle could not keep the user's own goal. */
export function lostGoal(old: Puzzle, next: Puzzle): string[] {
  const isLost = old.goalName === "custom" && next.goalName !== "custom";
  return isLost ? ["your own goal does not fit this board, so the goal is now “Gap last”"] : [];
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The board with the goal of the puzzle before it, if that has its size and its tiles. */
export function inheriting(board: Board, old: Puzzle): Puzzle {
  const goal = inheritedGoal(old, board.length, board[0]?.length ?? 0);
  return attempt(() => readPuzzle(board, { goal })) ?? readPuzzle(board, {});
}

function inspectText(text: string, old: Puzzle): Inspection {
  try {
    return inspect(text);
  } catch (failure) {
    // Like tiles can be read only beside their goal. Any other fault is the user's to settle.
    const mayBeAlike = (failure as BoardError).option === undefined && hasLikeTiles(old.goal);
    const read = mayBeAlike && attempt(() => inspect(text, { goal: goalOf(old) }));
    if (read) return read;
    throw failure;
  }
}

/** A board, a link or a replay, in place of `old`. It throws if the text holds no puzzle. */
export function readText(text: string, old: State): Reading {
  const before = bequeathed(old);
  const read = inspectText(text, before);
  const { board, ownGoal, partialGoal, moves } = read;
  const own = ownGoal ?? partialGoal;
  // Moves belong to the goal of their own source.
  const puzzle = own
    ? puzzleOf(read, typeof ownGoal === "string" ? ownGoal : "custom")
    : moves === null
      ? inheriting(board, before)
      : puzzleOf(read, "last");
  // That a link has a goal is no news.
  const notices = [...(isLink(text) ? [] : read.notices), ...(own ? [] : lostGoal(before, puzzle))];
  const fault = moves === null ? faultOfMoves(text) : undefined;
  const asked = tabOf(text) ?? (moves ? "replay" : "edit");
  const tab = verdictOf(puzzle).kind === "sound" && !fault ? asked : "edit";
  const state = { ...replaced(old, puzzle), moves: moves ?? "", tab };
  return { state, notices: fault ? [...notices, `its moves are left out: ${fault}`] : notices };
}

function faultOfMoves(text: string): string | undefined {
  try {
    const verdict = check(text);
    return verdict.status === "illegal" ? verdict.reason : undefined;
  } catch (failure) {
    return /[#&]moves=[^&]/.test(text) ? (failure as Error).message : undefined;
  }
}
