/** Turns typed characters into cells, so that `5 1 7`, `5, 1, 7` and `517` all mean the same. */

import { amend, type Change } from "../state/change";
import { ANY, isShaped, WALL } from "../state/puzzle";
import { cellsOf, emptyOf, tilesFor, tilesLeft } from "../state/sheet";
import type { Cursor, State } from "../state/state";
import { setCell } from "./cells";

export function type(state: State, character: string): Change {
  const { cursor } = state;
  if (!cursor) return amend(state);
  if (/\d/.test(character)) return digit(state, cursor, character);
  if (/[\s,.;/-]/.test(character))
    return amend({ ...state, cursor: separated(state, cursor, character) });
  if (character === "?" && state.editing === "goal") return whole(state, cursor, ANY);
  if (/[=#]/.test(character)) return whole(state, cursor, WALL);
  return /[_x]/i.test(character) ? whole(state, cursor, 0) : amend(state);
}

/** Whether Tab goes to the next cell, as in a spreadsheet, and not out of the grid. */
export function takesTab(state: State): boolean {
  const { cursor, editing } = state;
  if (!cursor || cursor.cell === cellsOf(state).length - 1) return false;
  const isTyping = cursor.digits !== undefined || cursor.separators !== undefined;
  return isTyping || (editing === "tiles" && tilesLeft(state).length > 0);
}

function advanced(state: State, { cell }: Cursor): Cursor {
  return { cell: Math.min(cell + 1, cellsOf(state).length - 1), separators: "" };
}

function written(state: State, cell: number, tile: number, cursor: Cursor): Change {
  const done = setCell(state, cell, tile);
  return { ...done, state: { ...done.state, cursor } };
}

function digit(state: State, given: Cursor, character: string): Change {
  const cells = cellsOf(state);
  const highest = Math.max(cells.length - 1, ...tilesFor(state));
  const isFull = given.digits !== undefined && Number(given.digits + character) > highest;
  const cursor = isFull ? advanced(state, given) : given;
  const digits = (cursor.digits ?? "") + character;
  const isFillingIn = cells.filter((tile) => tile === emptyOf(state)).length > 1;
  // Around walls, tiles may be numbered by their cells.
  const byCells = isShaped(state.puzzle)
    ? [...cells.keys()].filter((it) => !cells.includes(it))
    : [];
  const likely = [...(isFillingIn ? tilesLeft(state) : tilesFor(state)), ...byCells].map(String);
  const mayGrow = likely.some((number) => number !== digits && number.startsWith(digits));
  const next = mayGrow ? { cell: cursor.cell, digits } : advanced(state, cursor);
  return written(state, cursor.cell, Number(digits), next);
}

function separated(state: State, cursor: Cursor, character: string): Cursor {
  const skips = cursor.separators === undefined || cursor.separators.includes(character);
  const { cell, separators = "" } = skips ? advanced(state, cursor) : cursor;
  // The spaces on both sides of a row's end are no empty cell.
  return { cell, separators: character === "/" ? "" : separators + character };
}

function whole(state: State, given: Cursor, tile: number): Change {
  const cursor = given.digits === undefined ? given : advanced(state, given);
  return written(state, cursor.cell, tile, advanced(state, cursor));
}
