/** The state as an address: `#v=2&board=7-5-3/8-4-6/1-0-2&goal=last`. The solver reads it back. */

import { textOf } from "./moves";
import { inRows, markOf, standardName } from "./puzzle";
import type { State, Tab } from "./state";
import { verdictOf } from "./verdict";

function written(cells: readonly number[], cols: number): string {
  const rows = inRows(cells.map(markOf), cols);
  return rows.map((row) => row.join("-")).join("/") + (rows.length === 1 ? "/" : "");
}

/** Empty while the board is unfinished. */
export function linkTo({ puzzle, moves, tab }: State): string {
  if (verdictOf(puzzle).kind === "unfinished") return "";
  const goal = standardName(puzzle) ?? written(puzzle.goal, puzzle.cols);
  const made = textOf(puzzle, moves).replaceAll(" ", "-");
  const more = (made && `&moves=${made}`) + (made || tab === "learn" ? `&tab=${tab}` : "");
  return `#v=2&board=${written(puzzle.tiles, puzzle.cols)}&goal=${goal}${more}`;
}

export function isLink(text: string): boolean {
  return /[#&](board|v)=/.test(text);
}

/** The tab that a link asks for, if `text` is such a link. */
export function tabOf(text: string): Tab | undefined {
  return /[#&]tab=(edit|play|solve|learn|replay)\b/.exec(text)?.[1] as Tab | undefined;
}
