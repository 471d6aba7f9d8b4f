/** Whether what has been typed is a puzzle, and can be solved. The solver decides. */

import { inspect, solve, type Unsolvable } from "taquin";
import { ANY, boardOf, goalOf, isComplete, type Puzzle } from "./puzzle";

import { count } from "./words";

export type Verdict =
  | { readonly kind: "sound" }
  | { readonly kind: "unsolvable"; readonly why: Unsolvable }
  | { readonly kind: "unfinished"; readonly cause?: string };

const verdicts = new WeakMap<Puzzle, Verdict>();

export function verdictOf(puzzle: Puzzle): Verdict {
  const verdict = verdicts.get(puzzle) ?? judge(puzzle);
  verdicts.set(puzzle, verdict);
  return verdict;
}

function judge(puzzle: Puzzle): Verdict {
  // The solver would take the empty cells for gaps.
  if (!isComplete(puzzle))
    return { kind: "unfinished", cause: `it should have ${count(puzzle.gaps, "gap")}` };
  const [board, options] = [boardOf(puzzle), { goal: goalOf(puzzle) }];
  try {
    const read = inspect(board, options);
    // The reader forgives other numberings, but the grid must mean just what it shows.
    const agrees = (cells: readonly number[], rows: number[][]): boolean =>
      rows.flat().every((tile, cell) => cells[cell] === tile || cells[cell] === ANY);
    if (!agrees(puzzle.tiles, read.board) || !agrees(puzzle.goal, read.goal)) {
      return { kind: "unfinished" };
    }
    if (read.solvable) return { kind: "sound" };
    return { kind: "unsolvable", why: solve(board, options) as Unsolvable };
  } catch (failure) {
    return { kind: "unfinished", cause: (failure as Error).message };
  }
}
