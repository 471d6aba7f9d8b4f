/** The states that outlive a page: a tab's chapters, and the browser's last game. */

import type { Entry } from "./history";
import type { State } from "./state";

/** Change it along with the shape of `State`: storage outlives a build. */
const PREFIX = "taquin-2-";
const LAST = "last";
/** How many changes of a chapter can still be undone after a reload. */
const MOST_UNDOS = 20;

/** Any use of one may throw, even asking for it. */
export interface Shelves {
  readonly ofTab: Pick<Storage, "getItem" | "setItem" | "removeItem">;
  readonly ofBrowser: Shelves["ofTab"];
}

export class Archive {
  constructor(private readonly shelves: Shelves) {}

  keep({ name, depth }: Entry, states: readonly State[], isAmended: boolean): void {
    this.#write("ofTab", name, states.at(-1));
    if (isAmended) return;
    this.#write("ofTab", `${name}-undos`, states.slice(-1 - MOST_UNDOS, -1));
    this.#write("ofTab", LAST, { name, depth });
  }

  statesOf({ name }: Entry): State[] | undefined {
    const state = this.#read<State>("ofTab", name);
    return state && [...(this.#read<State[]>("ofTab", `${name}-undos`) ?? []), state];
  }

  lastEntry(): Entry | undefined {
    return this.#read("ofTab", LAST);
  }

  keepLast(state: State): void {
    this.#write("ofBrowser", LAST, state);
  }

  lastState(): State | undefined {
    return this.#read("ofBrowser", LAST);
  }

  #read<T>(shelf: keyof Shelves, name: string): T | undefined {
    try {
      return JSON.parse(this.shelves[shelf].getItem(PREFIX + name) ?? "") as T;
    } catch {
      return undefined;
    }
  }

  #write(shelf: keyof Shelves, name: string, value: unknown): void {
    try {
      // If there is no room for the new one, a reload must go by the address and not by the old.
      this.shelves[shelf].removeItem(PREFIX + name);
      this.shelves[shelf].setItem(PREFIX + name, JSON.stringify(value));
    } catch {
      // Storage is refused or full.
    }
  }
}
