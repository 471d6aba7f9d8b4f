/** The grid in which a board is typed, or put in order by dragging. */

import { place } from "./board-view";
import { arrowKey, create, element } from "./dom";
import { neighbour, swapped, type Puzzle } from "./puzzle";

/** A press that moves fewer pixels than this is a click. */
const DRAG_PIXELS = 6;

export class Editor {
  readonly #root = element("editor");
  #inputs: HTMLInputElement[] = [];
  #puzzle: Puzzle | undefined;

  /** `onChange` gets the cells as they stand, which need not make a board. 0 is an empty cell. */
  constructor(private readonly onChange: (tiles: readonly number[]) => void) {}

  show(puzzle: Puzzle, marked: readonly number[] = []): void {
    if (this.#puzzle?.rows !== puzzle.rows || this.#puzzle.cols !== puzzle.cols) {
      this.#inputs = puzzle.tiles.map((_, cell) => this.#createInput(cell, puzzle.cols));
      this.#root.replaceChildren(...this.#inputs);
    }
    this.#puzzle = puzzle;
    const { tiles } = puzzle;
    this.#inputs.forEach((input, cell) => {
      const tile = tiles[cell] ?? 0;
      const isRepeated = tiles.indexOf(tile) !== tiles.lastIndexOf(tile);
      const text = tile === 0 ? "" : String(tile);
      if (input.value !== text) input.value = text;
      input.ariaInvalid = String(tile >= tiles.length || (tile !== 0 && isRepeated));
      input.classList.toggle("empty", tile === 0);
      input.classList.toggle("marked", marked.includes(tile));
      place(input, puzzle, cell, tile);
    });
  }

  focus(cell: number | undefined): void {
    const input = this.#inputs[cell ?? -1];
    input?.focus();
    input?.select();
  }

  #createInput(cell: number, cols: number): HTMLInputElement {
    const input = create("input", "tile");
    Object.assign(input, { inputMode: "numeric", autocomplete: "off", enterKeyHint: "next" });
    input.ariaLabel = `Row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1}`;
    // The grid is one stop for the Tab key; arrows move within it.
    input.tabIndex = cell === 0 ? 0 : -1;
    input.onfocus = (): void =>
      this.#inputs.forEach((other) => (other.tabIndex = other === input ? 0 : -1));
    input.oninput = (): void => this.#type(cell, input.value);
    input.onkeydown = (event): void => this.#press(cell, event);
    input.onpointerdown = (event): void => this.#drag(cell, input, event);
    input.onmousedown = (event): void => event.preventDefault();
    return input;
  }

  #type(cell: number, text: string): void {
    const tiles = this.#puzzle?.tiles ?? [];
    const tile = Number(text.replace(/\D/g, "").slice(0, 3));
    this.onChange(tiles.with(cell, tile));
    // The keypads of phones report no keys, only text.
    if (/[\s,./]$/.test(text)) this.focus(cell + 1);
  }

  #press(cell: number, event: KeyboardEvent): void {
    const [direction, puzzle] = [arrowKey(event), this.#puzzle];
    const next = direction && puzzle && neighbour(puzzle, cell, direction);
    if (event.key === "Enter" || event.key === " ") {
      this.focus(cell + 1);
    } else if (event.key === "Backspace" && puzzle?.tiles[cell] === 0) {
      this.focus(cell - 1);
    } else if (puzzle && next !== undefined) {
      if (event.shiftKey) this.onChange(swapped(puzzle.tiles, cell, next));
      this.focus(next);
    } else if (!direction) {
      return;
    }
    event.preventDefault();
  }

  #drag(cell: number, input: HTMLInputElement, start: PointerEvent): void {
    if (start.button !== 0) return;
    let target: HTMLInputElement | undefined;
    input.setPointerCapture(start.pointerId);
    input.onpointermove = ({ clientX, clientY }): void => {
      const [x, y] = [clientX - start.clientX, clientY - start.clientY];
      if (Math.hypot(x, y) < DRAG_PIXELS && !input.classList.contains("dragged")) return;
      input.classList.add("dragged");
      input.style.transform = `translate(${x}px, ${y}px)`;
      const below = document.elementsFromPoint(clientX, clientY);
      target?.classList.remove("target");
      target = this.#inputs.find((other) => other !== input && below.includes(other));
      target?.classList.add("target");
    };
    input.onpointerup = input.onpointercancel = ({ type }): void => {
      const wasClick = !input.classList.contains("dragged");
      input.onpointermove = input.onpointerup = input.onpointercancel = null;
      input.classList.remove("dragged");
      input.style.transform = "";
      target?.classList.remove("target");
      if (type === "pointercancel" || !this.#puzzle) return;
      if (wasClick) this.focus(cell);
      if (target) this.onChange(swapped(this.#puzzle.tiles, cell, this.#inputs.indexOf(target)));
    };
  }
}
