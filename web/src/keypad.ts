/** Tiles to tap into the selected cell. One that is on the board already changes places with it. */

import { dress, layoutOf } from "./board-view";
import { create, element, onClick } from "./dom";
import { select, selectedCell, showKeyboard } from "./editor";
import { current } from "./history";
import { ANY, swapped } from "./puzzle";
import { cellsOf, emptyOf, setCells, tilesFor, tilesLeft } from "./sheet";
import type { State } from "./state";

const root = element("keys");
let keys = new Map<number, HTMLButtonElement>();

export function showKeypad(state: State): void {
  const left = tilesLeft(state);
  const isFillingIn = state.editing === "tiles" && left.length > 0;
  element("keypad").hidden = selectedCell() === undefined && !isFillingIn;
  const tiles = [...new Set(tilesFor(state)), 0, ...(state.editing === "goal" ? [ANY] : [])];
  if (tiles.join() !== [...keys.keys()].join()) {
    keys = new Map(tiles.map((tile) => [tile, createKey(tile)]));
    root.replaceChildren(...keys.values());
  }
  for (const [tile, key] of keys) {
    key.classList.toggle("used", left.length > 0 && tile > 0 && !left.includes(tile));
    dress(key, tile, layoutOf(state), state.puzzle.cols);
  }
}

function createKey(tile: number): HTMLButtonElement {
  const key = create("button", "key", tile === ANY ? "Any" : tile === 0 ? "Gap" : String(tile));
  // A keyboard has the digits themselves.
  return Object.assign(key, { tabIndex: -1, onclick: (): void => put(tile) });
}

function put(tile: number): void {
  const state = current();
  const [cells, empty, left] = [cellsOf(state), emptyOf(state), tilesLeft(state)];
  const cell = selectedCell() ?? Math.max(cells.indexOf(empty), 0);
  const isOnBoard = tile === empty ? tile === 0 && left.length === 0 : !left.includes(tile);
  const other = isOnBoard && cells[cell] !== tile ? cells.indexOf(tile) : -1;
  setCells(other < 0 ? cells.with(cell, tile) : swapped(cells, cell, other), [cell, other]);
  const isDone = state.editing === "tiles" ? tilesLeft(current()).length === 0 : other >= 0;
  const nextEmpty = cellsOf(current()).indexOf(empty, cell + 1);
  const next = nextEmpty < 0 ? Math.min(cell + 1, cells.length - 1) : nextEmpty;
  select(isDone ? undefined : next);
}

// The cell keeps the focus.
element("keypad").onmousedown = (): boolean => false;
onClick("keyboard", showKeyboard);
onClick("keypad-done", () => select(undefined));
