/** The state as an address: `#v=1&board=7-5-3/8-4-6/1-0-2&goal=last`. The solver reads it back. */

import { ANY, boardOf, goalRows, hasLikeTiles } from "./puzzle";
import type { State, Tab } from "./state";

function written(rows: (number | string)[][]): string {
  return rows.map((row) => row.join("-")).join("/") + (rows.length === 1 ? "/" : "");
}

/** It is of version 1, which every release opens, unless it needs more. */
export function linkTo({ puzzle, moves, tab }: State): string {
  const goal = puzzle.goalName === "custom" ? written(goalRows(puzzle)) : puzzle.goalName;
  const more = (moves && `&moves=${moves}`) + (moves || tab === "learn" ? `&tab=${tab}` : "");
  const version = more || puzzle.goal.includes(ANY) || hasLikeTiles(puzzle.tiles) ? 2 : 1;
  return `#v=${version}&board=${written(boardOf(puzzle))}&goal=${goal}${more}`;
}

export function isLink(text: string): boolean {
  return /[#&](board|v)=/.test(text);
}

/** The tab that a link asks for, if `text` is such a link. */
export function tabOf(text: string): Tab | undefined {
  return /[#&]tab=(edit|play|solve|learn|replay)\b/.exec(text)?.[1] as Tab | undefined;
}
