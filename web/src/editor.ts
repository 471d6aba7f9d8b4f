/** The grid in which a board or a goal is typed. */

import { dress, layoutOf, place } from "./board-view";
import { arrowKey, capitalised, create, element } from "./dom";
import { watchDrags } from "./drag";
import { amend, current } from "./history";
import { ANY, cellName, swapped, without } from "./puzzle";
import { cellsOf, emptyOf, setCells, tilesFor, tilesLeft } from "./sheet";
import { neighbour } from "./slides";
import type { State } from "./state";
import { Typist } from "./typing";
import { verdictOf } from "./verdict";

/** Up to this many cells, the numbers fit under the board, and a phone's keyboard would hide them. */
const MOST_CELLS_TAPPED = 36;

const root = element("editor");
let inputs: HTMLInputElement[] = [];
/** The selection belongs to one grid. */
let grid = "";
let selected: number | undefined;
let wantsKeyboard = false;

const typist = new Typist({
  write: (tile): void => write(tile),
  advance: (): void => focus(Math.min((selected ?? 0) + 1, inputs.length - 1)),
  candidates(): readonly number[] {
    const state = current();
    const isFillingIn = cellsOf(state).filter((tile) => tile === emptyOf(state)).length > 1;
    return isFillingIn ? tilesLeft(state) : tilesFor(state);
  },
  highest: (): number => Math.max(inputs.length - 1, ...tilesFor(current())),
  takesAny: (): boolean => current().editing === "goal",
});

export function selectedCell(): number | undefined {
  return selected;
}

export function select(cell: number | undefined): void {
  typist.reset();
  focus(cell);
}

/** Asks a phone for its own keyboard. */
export function showKeyboard(): void {
  wantsKeyboard = true;
  inputs[selected ?? 0]?.blur();
  select(selected ?? 0);
}

function focus(cell: number | undefined): void {
  selected = cell;
  amend(current());
  inputs[cell ?? -1]?.focus({ preventScroll: true });
}

export function showEditor(state: State, marked: readonly number[]): void {
  const { puzzle, editing, shot } = state;
  const [cells, layout] = [cellsOf(state), layoutOf(state)];
  if (grid !== `${editing} ${puzzle.rows} ${puzzle.cols}`) {
    [grid, selected] = [`${editing} ${puzzle.rows} ${puzzle.cols}`, undefined];
    inputs = cells.map((_, cell) => createInput(cell, puzzle.cols));
    root.replaceChildren(...inputs);
  }
  const isOverShot = editing === "tiles" && shot?.cut !== undefined;
  const isUnfinished = editing === "tiles" && verdictOf(puzzle).kind === "unfinished";
  const surplus = isUnfinished ? without(cells, tilesFor(state)) : [];
  root.classList.toggle("over-shot", isOverShot);
  root.ariaLabel = `The ${editing === "goal" ? "goal" : "board"}, a number in each cell`;
  inputs.forEach((input, cell) => {
    const tile = cells[cell] ?? 0;
    input.value = tile === ANY ? "?" : tile === 0 ? "" : String(tile);
    input.inputMode = wantsKeyboard || cells.length > MOST_CELLS_TAPPED ? "numeric" : "none";
    input.ariaInvalid = String(tile > 0 && surplus.includes(tile));
    // The grid is one stop for the Tab key; arrows move within it.
    input.tabIndex = cell === (selected ?? 0) ? 0 : -1;
    input.classList.toggle("empty", tile === 0);
    input.classList.toggle("any", tile === ANY);
    input.classList.toggle("selected", cell === selected);
    input.classList.toggle("marked", marked.includes(cell));
    dress(input, isOverShot ? 0 : tile, layout, puzzle.cols);
  });
}

function createInput(cell: number, cols: number): HTMLInputElement {
  const input = create("input", "tile");
  Object.assign(input, { autocomplete: "off", enterKeyHint: "next" });
  input.ariaLabel = capitalised(cellName(cell, cols));
  input.onfocus = (): void => void (selected === cell || select(cell));
  // The keyboards of phones report no keys, only text.
  input.oninput = (event): void => {
    const { data, inputType } = event as InputEvent;
    if (inputType?.startsWith("delete")) return erase(cell);
    for (const character of data ?? input.value) typist.type(character);
    amend(current());
  };
  input.onkeydown = (event): boolean => !press(cell, event);
  place(input, cell, cols);
  return input;
}

function write(tile: number): void {
  if (selected !== undefined) setCells(cellsOf(current()).with(selected, tile), [selected]);
}

function erase(cell: number): void {
  const isEmpty = cellsOf(current())[cell] === emptyOf(current());
  select(isEmpty ? Math.max(cell - 1, 0) : cell);
  write(emptyOf(current()));
}

function swap(a: number, b: number): void {
  setCells(swapped(cellsOf(current()), a, b), [a, b]);
}

/** Returns whether the key meant something. */
function press(cell: number, event: KeyboardEvent): boolean {
  const direction = arrowKey(event);
  const next = direction && neighbour(current().puzzle, cell, direction);
  if (event.key === "Enter") typist.type("\n");
  else if (event.key === "Backspace") erase(cell);
  else if (event.key === "Delete") write(emptyOf(current()));
  else if (event.key === "Escape") select(undefined);
  else if (next !== undefined) {
    if (event.shiftKey) swap(cell, next);
    select(next);
  } else return direction !== undefined;
  return true;
}

watchDrags(root, { tap: select, swap });
