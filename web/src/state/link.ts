/** The state as an address: `#v=2&board=7-5-3/8-4-6/1-0-2&goal=last`. The solver reads it back. */

import { textOf } from "./moves";
import { boardOf, goalRows, standardName } from "./puzzle";
import type { State, Tab } from "./state";
import { verdictOf } from "./verdict";

function written(rows: (number | string)[][]): string {
  return rows.map((row) => row.join("-")).join("/") + (rows.length === 1 ? "/" : "");
}

/** Empty while the board is unfinished. */
export function linkTo({ puzzle, moves, tab }: State): string {
  if (verdictOf(puzzle).kind === "unfinished") return "";
  const [goal, made] = [standardName(puzzle) ?? written(goalRows(puzzle)), textOf(moves)];
  const more = (made && `&moves=${made}`) + (made || tab === "learn" ? `&tab=${tab}` : "");
  return `#v=2&board=${written(boardOf(puzzle))}&goal=${goal}${more}`;
}

export function isLink(text: string): boolean {
  return /[#&](board|v)=/.test(text);
}

/** The tab that a link asks for, if `text` is such a link. */
export function tabOf(text: string): Tab | undefined {
  return /[#&]tab=(edit|play|solve|learn|replay)\b/.exec(text)?.[1] as Tab | undefined;
}
