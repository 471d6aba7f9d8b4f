/** Tiles to tap into the cursor's cell. */

import { keyedCell, putFixture, putTile, select } from "../../actions/cells";
import { removeGap } from "../../actions/shapes";
import { ANY, WALL } from "../../state/puzzle";
import { tilesFor, tilesLeft } from "../../state/sheet";
import { layoutOf, type State } from "../../state/state";
import { act, current } from "../../store";
import { dress } from "../board-view";
import { create, element, onClick, setText } from "../dom";
import { focusCursor, showKeyboard } from "./editor";

/** A second tap within this time and distance was aimed at what the first one hit. */
const DOUBLE_TAP = { milliseconds: 600, pixels: 30 };

const [keypad, root] = [element("keypad"), element("keys")];
let keys = new Map<number, HTMLButtonElement>();
/** The tap that closed the keypad, and so put something else under the finger. */
let closing: MouseEvent | undefined;

export function showKeypad(state: State): void {
  const left = tilesLeft(state);
  const isFillingIn = state.editing === "tiles" && left.length > 0;
  keypad.hidden = !state.cursor && !isFillingIn;
  setText("wall", state.puzzle.tiles[keyedCell(state)] === WALL ? "Remove wall" : "Wall");
  element("fewer-gaps").hidden = state.puzzle.gaps === 1;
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
  key.tabIndex = -1;
  key.onclick = (): void => {
    act(putTile, tile);
    focusCursor();
  };
  return key;
}

function dropSecondTap(tap: MouseEvent): void {
  if (!closing || !keypad.hidden || tap.timeStamp - closing.timeStamp > DOUBLE_TAP.milliseconds)
    return;
  const distance = Math.hypot(tap.clientX - closing.clientX, tap.clientY - closing.clientY);
  if (distance > DOUBLE_TAP.pixels) return;
  tap.preventDefault();
  tap.stopPropagation();
}

// The cell keeps the focus.
keypad.onmousedown = (): boolean => false;
keypad.onclick = (tap): void => void (closing = keypad.hidden ? tap : undefined);
// A list opens on the press, and a button acts on the click.
for (const name of ["mousedown", "click"] as const) addEventListener(name, dropSecondTap, true);
onClick("wall", () => act(putFixture, "wall"));
onClick("more-gaps", () => act(putFixture, "gap"));
onClick("fewer-gaps", () => act(removeGap, keyedCell(current())));
onClick("keyboard", showKeyboard);
onClick("keypad-done", () => act(select, undefined));
