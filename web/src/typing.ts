/** Turns typed characters into cells, so that `5 1 7`, `5, 1, 7` and `517` all mean the same. */

import { ANY } from "./puzzle";

export interface Sheet {
  /** Writes into the selected cell. */
  write(tile: number): void;
  /** Selects the next cell, if there is one. */
  advance(): void;
  /** The tiles that the selected cell is likely to get. */
  candidates(): readonly number[];
  highest(): number;
  takesAny(): boolean;
}

export class Typist {
  /** Of a number that may still grow. */
  #digits = "";
  /** Those since the last number. Only one that comes again skips a cell. */
  #separators: Set<string> | undefined;

  constructor(private readonly sheet: Sheet) {}

  /** For when the user selects a cell. */
  reset(): void {
    [this.#digits, this.#separators] = ["", undefined];
  }

  type(character: string): void {
    if (/\d/.test(character)) this.#digit(character);
    else if (/[\s,.;/-]/.test(character)) this.#separator(character);
    else if (character === "?" && this.sheet.takesAny()) this.#whole(ANY);
    else if (/[_x]/i.test(character)) this.#whole(0);
  }

  #digit(digit: string): void {
    const longer = this.#digits + digit;
    if (this.#digits && Number(longer) > this.sheet.highest()) this.#finish();
    const digits = (this.#digits += digit);
    const numbers = this.sheet.candidates().map(String);
    this.sheet.write(Number(digits));
    if (!numbers.some((number) => number !== digits && number.startsWith(digits))) this.#finish();
  }

  #separator(character: string): void {
    if (this.#digits || !this.#separators || this.#separators.has(character)) this.#finish();
    // The spaces on both sides of a row's end are no empty cell.
    if (character === "/") this.#separators?.clear();
    else this.#separators?.add(character);
  }

  #whole(tile: number): void {
    if (this.#digits) this.#finish();
    this.sheet.write(tile);
    this.#finish();
  }

  #finish(): void {
    this.sheet.advance();
    [this.#digits, this.#separators] = ["", new Set()];
  }
}
