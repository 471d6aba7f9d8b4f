/** The board with tiles that slide. */

import { create, element, setVariables } from "./dom";
import { boardOf, type Puzzle } from "./puzzle";

/** Puts a tile's element on a cell, with the part of the picture that belongs to the tile. */
export function place(view: HTMLElement, puzzle: Puzzle, cell: number, tile: number): void {
  const { cols, goalTiles } = puzzle;
  const home = goalTiles.indexOf(tile);
  setVariables(view, {
    row: Math.floor(cell / cols),
    col: cell % cols,
    "home-row": Math.floor(home / cols),
    "home-col": home % cols,
  });
  view.classList.toggle("home", home === cell);
}

export class BoardView {
  readonly root = element("board");
  #shown: Puzzle | undefined;
  /** By tile, from 1. */
  #views: HTMLElement[] = [];

  /** Tiles glide from where they were shown last, unless `isNew`. */
  show(puzzle: Puzzle, marked: readonly number[], isNew = false): void {
    if (isNew) {
      this.#shown = undefined;
      this.#views = puzzle.tiles.slice(1).map((_, index) => create("div", "tile", `${index + 1}`));
      this.root.replaceChildren(...this.#views);
    }
    puzzle.tiles.forEach((tile, cell) => {
      const view = this.#views[tile - 1];
      if (view && this.#shown?.tiles[cell] !== tile) place(view, puzzle, cell, tile);
      view?.classList.toggle("marked", marked.includes(tile));
    });
    this.#shown = puzzle;
    const rows = boardOf(puzzle).map((row) => row.map((tile) => tile || "gap").join(" "));
    this.root.ariaLabel = `The board, row by row: ${rows.join("; ")}`;
  }

  setSlideTime(milliseconds: number): void {
    setVariables(this.root, { "slide-time": `${milliseconds}ms` });
  }

  /** 0 if `target` is no tile. */
  tileOf(target: EventTarget | null): number {
    return this.#views.indexOf(target as HTMLElement) + 1;
  }
}
