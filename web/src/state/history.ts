/**
 * The one history of states. Each entry of the browser's history is a chapter of it: Back and
 * Forward go by chapters, and undo and redo by single changes. An entry holds only its chapter's
 * name, so the state is safe however seldom the browser lets an entry be written.
 */

import { Archive, type Shelves } from "./archive";
import type { Change } from "./change";
import { linkTo } from "./link";
import type { State } from "./state";

/** Older Safari throws after 100 changes of the address in 30 seconds. */
const ADDRESS_MILLISECONDS = 600;
/** A browser forgets its oldest entries, and then never arrives. */
const JOURNEY_MILLISECONDS = 2000;

export interface Entry {
  readonly name: string;
  /** How many chapters come before it. */
  readonly depth: number;
}

interface Chapter extends Entry {
  /** The last is the current one. */
  readonly done: State[];
  undone: State[];
}

/** What the history needs of a browser's tab. */
export interface Browser extends Shelves {
  readonly isReloaded: boolean;
  entry(): Entry | null;
  hash(): string;
  /** Returns whether the browser took it. */
  write(way: "pushState" | "replaceState", entry: Entry, hash: string): boolean;
  go(steps: number): void;
}

export interface Reader {
  /** The state for an address that has no chapter yet. `last` is the one that the user had before. */
  open(hash: string, last: State | undefined): Change;
  /** What Back, from `left`, brings along to the state that it returns to. */
  carry(left: State, reached: State): Change | undefined;
  show(change: Change): void;
}

export class History {
  readonly #chapters = new Map<string, Chapter>();
  readonly #archive: Archive;
  #chapter!: Chapter;
  #deepest = 0;
  #isAddressDue = false;
  #journey: { waiting: (() => void)[]; timer: number } | undefined;

  constructor(
    private readonly browser: Browser,
    private readonly reader: Reader,
  ) {
    this.#archive = new Archive(browser);
  }

  get current(): State {
    return this.#chapter.done.at(-1) as State;
  }

  /** What `undo` would return to, within this chapter. */
  get previous(): State | undefined {
    return this.#chapter.done.at(-2);
  }

  get canUndo(): boolean {
    return this.#chapter.done.length > 1 || this.#chapter.depth > 0;
  }

  get canRedo(): boolean {
    return this.#chapter.undone.length > 0 || this.#chapter.depth < this.#deepest;
  }

  begin(): void {
    const { browser } = this;
    // Chromium reloads without the entry's state if the address was written as the reload began.
    const entry = browser.isReloaded && !browser.entry() ? this.#archive.lastEntry() : undefined;
    if (entry) browser.write("replaceState", entry, browser.hash());
    this.#show(this.#arrive(0, undefined));
  }

  /** For when the browser has gone to another entry. */
  follow(): void {
    const [left, { depth }] = [this.current, this.#chapter];
    const arrival = this.#arrive(depth + 1, left);
    const isBack = !this.#journey && this.#chapter.depth === depth - 1;
    const carried = isBack ? this.reader.carry(left, this.current) : undefined;
    if (carried) this.apply(carried);
    else this.#publish(arrival);
    const { waiting = [], timer } = this.#journey ?? {};
    clearTimeout(timer);
    this.#journey = undefined;
    for (const act of waiting) act();
  }

  apply(change: Change): void {
    const { state, kind } = change;
    if (kind === "amend") this.#chapter.done.splice(-1, 1, state);
    else {
      if (kind === "change" || !this.#beginChapter(state)) this.#chapter.done.push(state);
      this.#chapter.undone = [];
      this.#deepest = this.#chapter.depth;
    }
    this.#publish(change);
  }

  undo(): void {
    const { done, undone } = this.#chapter;
    if (this.#journey) this.#journey.waiting.push(() => this.undo());
    else if (done.length > 1) this.#shift(done, undone);
    else if (this.canUndo) this.#travel(-1);
  }

  redo(): void {
    const { done, undone } = this.#chapter;
    if (this.#journey) this.#journey.waiting.push(() => this.redo());
    else if (undone.length > 0) this.#shift(undone, done);
    else if (this.canRedo) this.#travel(1);
  }

  /** Returns whether the browser gave it an entry. */
  #beginChapter(state: State): boolean {
    const entry = newEntry(this.#chapter.depth + 1);
    this.#writeAddress();
    if (!this.browser.write("pushState", entry, linkTo(state))) return false;
    this.#enter(entry, [state]);
    return true;
  }

  /** The browser goes in its own time, and a second step before then might leave the page. */
  #travel(chapters: number): void {
    const timer = setTimeout(() => (this.#journey = undefined), JOURNEY_MILLISECONDS);
    this.#journey = { waiting: [], timer };
    this.browser.go(chapters);
  }

  #shift(from: State[], to: State[]): void {
    to.push(...from.splice(-1));
    this.#publish({ state: this.current, kind: "change" });
  }

  #enter(entry: Entry, done: State[]): void {
    this.#chapter = { ...entry, done, undone: [] };
    this.#chapters.set(entry.name, this.#chapter);
  }

  /** Takes up the browser's current entry. One that the page did not make gets `depth`. */
  #arrive(depth: number, left: State | undefined): Change {
    const known = this.browser.entry();
    const entry = known ?? newEntry(depth);
    const visited = this.#chapters.get(entry.name);
    const stored = visited ? undefined : this.#archive.statesOf(entry);
    let notice;
    if (visited) this.#chapter = visited;
    else if (stored) this.#enter(entry, stored);
    else {
      const last = left ?? this.#archive.lastState();
      const opened = this.reader.open(this.browser.hash(), last);
      // No entry leads back to the game of an earlier visit, so Undo does.
      const hidesLast = last && !known && !left && linkTo(last) !== linkTo(opened.state);
      this.#enter(entry, hidesLast ? [last, opened.state] : [opened.state]);
      notice = opened.notice;
    }
    this.#deepest = known ? Math.max(this.#deepest, entry.depth) : entry.depth;
    if (!known) this.browser.write("replaceState", entry, linkTo(this.current));
    return { state: this.current, kind: "replace", notice };
  }

  #publish(change: Change): void {
    this.#archive.keepLast(change.state);
    this.#show(change);
  }

  #show(change: Change): void {
    this.#archive.keep(this.#chapter, this.#chapter.done, change.kind === "amend");
    if (!this.#isAddressDue) {
      this.#isAddressDue = true;
      setTimeout(() => {
        this.#isAddressDue = false;
        this.#writeAddress();
      }, ADDRESS_MILLISECONDS);
    }
    this.reader.show(change);
  }

  #writeAddress(): void {
    const [{ name, depth }, hash] = [this.#chapter, linkTo(this.current)];
    // The browser may have moved to another entry, and not yet have said so.
    if (this.browser.entry()?.name === name && this.browser.hash() !== hash) {
      this.browser.write("replaceState", { name, depth }, hash);
    }
  }
}

function newEntry(depth: number): Entry {
  return { name: Math.random().toString(36).slice(2), depth };
}
