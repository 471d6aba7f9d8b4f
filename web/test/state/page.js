// The page's state and actions, without its views, in a tab that is only simulated.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const ACTIONS = "answers boards cells faults game goals pictures shapes shots texts tracks typing";
const STATE = "history link moves puzzle route sheet state verdict";
const modules = [
  ...ACTIONS.split(" ").map((name) => `actions/${name}`),
  ...STATE.split(" ").map((name) => `state/${name}`),
  "../package/index",
];
const folder = mkdtempSync(join(tmpdir(), "taquin-"));
const outfile = join(folder, "page.mjs");
await build({
  stdin: {
    contents: modules.map((name) => `export * from "./${name}";`).join("\n"),
    resolveDir: fileURLToPath(new URL("../../src", import.meta.url)),
  },
  define: { "import.meta.url": JSON.stringify(new URL("../../dist/", import.meta.url)) },
  bundle: true,
  format: "esm",
  outfile,
});
export const page = await import(pathToFileURL(outfile));
rmSync(folder, { recursive: true });

function frozen(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

export class Tab {
  /** While set, storage takes nothing. */
  isFull = false;
  /** While set, the address cannot be written. */
  isThrottled = false;
  #entries;
  #at;
  #shelves = { ofTab: new Map(), ofBrowser: new Map() };
  #journeys = [];

  constructor(hash) {
    this.visit(hash);
  }

  get state() {
    return this.history.current;
  }

  get hash() {
    return this.#entries[this.#at].hash;
  }

  /** A new tab of the same browser. */
  visit(hash) {
    [this.#entries, this.#at] = [[{ entry: null, hash }], 0];
    this.#shelves.ofTab = new Map();
    this.#load(false);
  }

  reload() {
    this.#load(true);
  }

  /** Returns whether there was an entry to go to. */
  go(steps) {
    if (!this.#entries[this.#at + steps]) return false;
    this.#at += steps;
    this.history.follow();
    return true;
  }

  /** Does `work`, and then the journeys that it asks for. */
  settle(work) {
    work(this.history);
    while (this.#journeys.length > 0) this.go(this.#journeys.shift());
  }

  #shelf(name) {
    const items = this.#shelves[name];
    const setItem = (key, text) => {
      if (this.isFull) throw new Error("the quota is exceeded");
      items.set(key, text);
    };
    return {
      getItem: (key) => items.get(key) ?? null,
      removeItem: (key) => items.delete(key),
      setItem,
    };
  }

  #load(isReloaded) {
    const browser = {
      isReloaded,
      ofTab: this.#shelf("ofTab"),
      ofBrowser: this.#shelf("ofBrowser"),
      entry: () => this.#entries[this.#at].entry,
      hash: () => this.hash,
      go: (steps) => this.#journeys.push(steps),
      write: (way, entry, hash) => {
        // The timers of a page that has gone still run here.
        if (this.isThrottled || this.history !== history) return false;
        if (way === "pushState") this.#entries.length = ++this.#at;
        this.#entries[this.#at] = { entry, hash };
        return true;
      },
    };
    const show = ({ state }) => frozen(state);
    const history = new page.History(browser, {
      open: page.openAddress,
      carry: page.carryGoal,
      show,
    });
    this.history = history;
    history.begin();
  }
}
