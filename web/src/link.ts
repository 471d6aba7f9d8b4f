/** The puzzle in the address: `#v=1&board=7-5-3/8-4-6/1-0-2&goal=last`. */

import type { Board } from "taquin";
import { boardOf, goalOf, type Puzzle } from "./puzzle";

/** Every later release must go on reading this version. */
const VERSION = "1";

function written(board: Board): string {
  return board.map((row) => row.join("-")).join("/") + (board.length === 1 ? "/" : "");
}

export function linkTo(puzzle: Puzzle): string {
  const goal = goalOf(puzzle);
  const goalText = typeof goal === "string" ? goal : written(goal);
  return `#v=${VERSION}&board=${written(boardOf(puzzle))}&goal=${goalText}`;
}

/** The board and goal as text for the solver's reader, if the link has a board. */
export function readLink(hash: string): { board: string; goal: string } | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  const [board, goal] = ["board", "goal"].map((name) => fields.get(name)?.replaceAll("-", " "));
  if ((fields.get("v") ?? VERSION) !== VERSION) {
    throw new Error("it was made by a newer version of Taquin");
  }
  return board === undefined ? undefined : { board, goal: goal ?? "last" };
}
