/** The grid in which a board or a goal is typed. */

import { backspace, clearCell, select, swapCells } from "../../actions/cells";
import { takesTab, type } from "../../actions/typing";
import { neighbour } from "../../state/moves";
import { ANY, cellName, markOf, WALL, without } from "../../state/puzzle";
import { cellsOf, tilesFor } from "../../state/sheet";
import { layoutOf, type State } from "../../state/state";
import { verdictOf } from "../../state/verdict";
import { capitalised } from "../../state/words";
import { act, current } from "../../store";
import { dress, place } from "../board-view";
import { arrowKey, create, element } from "../dom";
import { watchDrags } from "./drag";

/** Up to this many cells, the numbers fit under the board, and a phone's keyboard would hide them. */
const MOST_CELLS_TAPPED = 36;

const root = element("editor");
let inputs: HTMLInputElement[] = [];
let grid = "";
let wantsKeyboard = false;

export function focusCursor(): void {
  inputs[current().cursor?.cell ?? -1]?.focus({ preventScroll: true });
}

function choose(cell: number): void {
  act(select, cell);
  focusCursor();
}

/** Asks a phone for its own keyboard. */
export function showKeyboard(): void {
  const cell = current().cursor?.cell ?? 0;
  wantsKeyboard = true;
  inputs[cell]?.blur();
  choose(cell);
}

export function showEditor(state: State, marked: readonly number[]): void {
  const { puzzle, editing, shot, cursor } = state;
  const [cells, layout] = [cellsOf(state), layoutOf(state)];
  const hasFocus = root.contains(document.activeElement);
  if (grid !== `${puzzle.rows} ${puzzle.cols}`) {
    grid = `${puzzle.rows} ${puzzle.cols}`;
    inputs = cells.map((_, cell) => createInput(cell, puzzle.cols));
    root.replaceChildren(...inputs);
  }
  const isOverShot = editing === "tiles" && shot !== undefined;
  const isUnfinished = editing === "tiles" && verdictOf(puzzle).kind === "unfinished";
  const surplus = isUnfinished ? without(cells, tilesFor(state)) : [];
  root.classList.toggle("over-shot", isOverShot);
  root.ariaLabel = `The ${editing === "goal" ? "goal" : "board"}, a number in each cell`;
  inputs.forEach((input, cell) => {
    const tile = cells[cell] ?? 0;
    input.value = tile === 0 ? "" : markOf(tile);
    input.inputMode = wantsKeyboard || cells.length > MOST_CELLS_TAPPED ? "numeric" : "none";
    input.ariaInvalid = String(tile > 0 && surplus.includes(tile));
    // The grid is one stop for the Tab key; arrows move within it.
    input.tabIndex = cell === (cursor?.cell ?? 0) ? 0 : -1;
    input.classList.toggle("empty", tile === 0);
    input.classList.toggle("wall", tile === WALL);
    input.classList.toggle("any", tile === ANY);
    input.classList.toggle("selected", cell === cursor?.cell);
    input.classList.toggle("marked", marked.includes(cell));
    dress(input, isOverShot ? 0 : tile, layout, puzzle.cols);
  });
  if (hasFocus) focusCursor();
}

function createInput(cell: number, cols: number): HTMLInputElement {
  const input = create("input", "tile");
  Object.assign(input, { autocomplete: "off", enterKeyHint: "next" });
  input.ariaLabel = capitalised(cellName(cell, cols));
  const takeCursor = (): void => void (current().cursor?.cell === cell || act(select, cell));
  input.onfocus = takeCursor;
  // The keyboards of phones report no keys, only text.
  input.oninput = (event): void => {
    const { data, inputType } = event as InputEvent;
    const text = data ?? input.value;
    takeCursor();
    if (inputType?.startsWith("delete")) act(backspace, cell);
    else for (const character of text) act(type, character);
  };
  input.onkeydown = (event): boolean => !press(cell, event);
  place(input, cell, cols);
  return input;
}

/** Returns whether the key meant something. */
function press(cell: number, event: KeyboardEvent): boolean {
  const direction = arrowKey(event);
  const next = direction && neighbour(current().puzzle, cell, direction);
  if (event.key === "Enter") act(type, "\n");
  else if (event.key === "Tab" && !event.shiftKey && takesTab(current())) act(type, "\t");
  else if (event.key === "Backspace") act(backspace, cell);
  else if (event.key === "Delete") act(clearCell, cell);
  else if (event.key === "Escape") act(select, undefined);
  else if (next !== undefined) {
    if (event.shiftKey) act(swapCells, cell, next);
    choose(next);
  } else return direction !== undefined;
  return true;
}

/** A digit is for the cursor wherever the focus is. A list of sizes would take it as a choice. */
export function pressInSetup({ key, target }: KeyboardEvent): boolean {
  if (!/^\d$/.test(key) || !current().cursor || root.contains(target as Node)) return false;
  act(type, key);
  focusCursor();
  return true;
}

watchDrags(root, { tap: choose, swap: (a, b) => act(swapCells, a, b) });
