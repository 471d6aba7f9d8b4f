/** Puzzles and moves from whatever the solver can read. */

import { inspect } from "taquin";
import type { Board, BoardInput, BoardOptions, GoalName, Inspection, Notation } from "taquin";
import { readSlides } from "../../package/slides";
import { movesOfSlides, type Moves } from "./moves";
import { ANY, boardOf, gapsIn, goalOf, inRows, isComplete, isSameSize } from "./puzzle";
import { isShaped, LONGEST_SIDE, standardName, WALL } from "./puzzle";
import type { Puzzle } from "./puzzle";

export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function puzzleOf(read: Inspection, goalName: Puzzle["goalName"]): Puzzle {
  const { rows, cols, board, goal, partialGoal } = read;
  if (Math.max(rows, cols) > LONGEST_SIDE) {
    throw new Error(
      `this board is ${rows}x${cols}, and the page takes sides up to ${LONGEST_SIDE}`,
    );
  }
  const marks = partialGoal?.split(/[\s/]+/);
  const cells = goal
    .flat()
    .map((tile, cell) => (marks?.[cell] === "?" && tile !== WALL ? ANY : tile));
  return { rows, cols, gaps: gapsIn(board.flat()), tiles: board.flat(), goal: cells, goalName };
}

export function readPuzzle(board: BoardInput, goal: BoardOptions["goal"] = "last"): Puzzle {
  return puzzleOf(
    inspect(board, { goal }),
    typeof goal === "string" ? (goal as GoalName) : "custom",
  );
}

/** It throws for a move that cannot be read or made. */
export function readMoves(puzzle: Puzzle, text: string, notation?: Notation): Moves {
  const slides = readSlides(boardOf(puzzle), text, { goal: goalOf(puzzle), notation });
  return movesOfSlides(slides, puzzle.cols);
}

/** The goal as the solver lays out the start's own tiles, if they are a whole board with a shape. */
export function ownLayout(puzzle: Puzzle, goal: GoalName): number[] | undefined {
  if (!isShaped(puzzle) || !isComplete(puzzle)) return undefined;
  return attempt(() => inspect(boardOf(puzzle), { goal }).goal.flat());
}

export function withStandardGoal(puzzle: Puzzle, goalName: GoalName): Puzzle {
  let last = -puzzle.gaps;
  const numbered = puzzle.tiles.map((tile) => (tile === WALL ? WALL : Math.max(++last, 0)));
  const goal =
    ownLayout(puzzle, goalName) ??
    inspect(inRows(numbered, puzzle.cols), { goal: goalName }).goal.flat();
  return { ...puzzle, goalName, goal };
}

/** The goal that another puzzle, of this size, takes over from `old`. */
export function inheritedGoal(old: Puzzle, rows: number, cols: number): BoardOptions["goal"] {
  const fits = old.goalName === "custom" && isSameSize(old, { rows, cols });
  return fits ? goalOf(old) : (standardName(old) ?? "last");
}

/** The board with the goal of the puzzle before it, if that has its size and its tiles. */
export function inheriting(board: Board, old: Puzzle): Puzzle {
  const goal = inheritedGoal(old, board.length, board[0]?.length ?? 0);
  return attempt(() => readPuzzle(board, goal)) ?? readPuzzle(board);
}

/** An empty board without walls, with the goal of the puzzle before it if that fits. */
export function emptyPuzzle(old: Puzzle, rows: number, cols: number): Puzzle {
  const plain = { ...old, rows, cols, gaps: 1, tiles: Array<number>(rows * cols).fill(0) };
  if (old.goalName === "custom" && isSameSize(old, plain) && !isShaped(old)) return plain;
  return withStandardGoal(plain, standardName(old) ?? "last");
}
