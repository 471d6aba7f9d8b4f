/**
 * The one history of states. Each entry of the browser's history is a chapter of it: Back and
 * Forward go by chapters, and undo and redo by single changes. An entry holds only its chapter's
 * name, so the state is safe however seldom the browser lets an entry be written.
 */

import type { State } from "./state";

/** Older Safari throws after 100 changes of the address in 30 seconds. */
const ADDRESS_MILLISECONDS = 600;
/** A browser forgets its oldest entries, and then never arrives. */
const JOURNEY_MILLISECONDS = 2000;
/** Change it along with the shape of `State`: a tab may outlive a build. */
const STORAGE_PREFIX = "taquin-1-";
/** The name under which the entry on show is stored. */
const LATEST = "latest";

interface Entry {
  readonly name: string;
  /** How many chapters come before it. */
  readonly depth: number;
}

interface Chapter extends Entry {
  /** The last is the current one. */
  readonly done: State[];
  undone: State[];
}

export interface Reader {
  /** The state for an address that has no chapter yet. */
  open(hash: string): State;
  hashOf(state: State): string;
  /** `isAmended` unless the user changed the puzzle or went through the history. */
  show(state: State, isAmended: boolean): void;
}

const chapters = new Map<string, Chapter>();
let reader: Reader;
let chapter: Chapter;
let deepest = 0;
let addressTimer: number | undefined;
let journey: { waiting: (() => void)[]; timer: number } | undefined;

export function current(): State {
  return chapter.done.at(-1) as State;
}

export function begin(given: Reader): void {
  reader = given;
  addEventListener("popstate", () => {
    arrive(chapter.depth + 1);
    endJourney();
  });
  // Chromium reloads without the entry's state if the address was written as the reload began.
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type === "reload" && history.state === null) history.replaceState(stored(LATEST), "");
  arrive(0);
}

/** Changes what is not worth undoing, such as the tab or the place in a solution. */
export function amend(state: State): void {
  chapter.done.splice(-1, 1, state);
  publish(true);
}

/** A small change, such as a move or a typed tile. */
export function change(state: State): void {
  chapter.done.push(state);
  chapter.undone = [];
  deepest = chapter.depth;
  publish(false);
}

/** A change that replaces the user's work, which Back brings back too. */
export function replace(state: State): void {
  const entry = newEntry(chapter.depth + 1);
  writeAddress();
  if (!write("pushState", entry, state)) return change(state);
  enter(entry, state);
  deepest = entry.depth;
  publish(false);
}

/** What `undo` would return to, within this chapter. */
export function previous(): State | undefined {
  return chapter.done.at(-2);
}

export function canUndo(): boolean {
  return chapter.done.length > 1 || chapter.depth > 0;
}

export function canRedo(): boolean {
  return chapter.undone.length > 0 || chapter.depth < deepest;
}

export function undo(): void {
  if (journey) journey.waiting.push(undo);
  else if (chapter.done.length > 1) shift(chapter.done, chapter.undone);
  else if (canUndo()) travel(-1);
}

export function redo(): void {
  if (journey) journey.waiting.push(redo);
  else if (chapter.undone.length > 0) shift(chapter.undone, chapter.done);
  else if (canRedo()) travel(1);
}

/** The browser goes in its own time, and a second step before then might leave the page. */
function travel(chapters: number): void {
  journey = { waiting: [], timer: setTimeout(() => (journey = undefined), JOURNEY_MILLISECONDS) };
  history.go(chapters);
}

function endJourney(): void {
  const { waiting = [], timer } = journey ?? {};
  clearTimeout(timer);
  journey = undefined;
  for (const act of waiting) act();
}

function shift(from: State[], to: State[]): void {
  to.push(...from.splice(-1));
  publish(false);
}

function newEntry(depth: number): Entry {
  return { name: Math.random().toString(36).slice(2), depth };
}

function enter(entry: Entry, state: State): void {
  chapter = { ...entry, done: [state], undone: [] };
  chapters.set(entry.name, chapter);
}

/** Takes up the browser's current entry. One that the page did not make gets `depth`. */
function arrive(depth: number): void {
  const known = history.state as Entry | null;
  const entry = known ?? newEntry(depth);
  const visited = chapters.get(entry.name);
  if (visited) chapter = visited;
  else enter(entry, stored<State>(entry.name) ?? reader.open(location.hash));
  deepest = known ? Math.max(deepest, entry.depth) : entry.depth;
  if (!known) write("replaceState", entry, current());
  publish(false);
}

function stored<T>(name: string): T | null {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_PREFIX + name) ?? "null") as T | null;
  } catch {
    return null;
  }
}

function publish(isAmended: boolean): void {
  try {
    sessionStorage.setItem(STORAGE_PREFIX + chapter.name, JSON.stringify(current()));
    const { name, depth } = chapter;
    sessionStorage.setItem(STORAGE_PREFIX + LATEST, JSON.stringify({ name, depth }));
  } catch {
    // Where storage is refused or full, a reload has the address to go by.
  }
  addressTimer ??= setTimeout(() => {
    addressTimer = undefined;
    writeAddress();
  }, ADDRESS_MILLISECONDS);
  reader.show(current(), isAmended);
}

function writeAddress(): void {
  // The browser may have moved to another entry, and not yet have said so.
  const isHere = (history.state as Entry | null)?.name === chapter.name;
  if (isHere && location.hash !== reader.hashOf(current())) {
    write("replaceState", chapter, current());
  }
}

function write(way: "pushState" | "replaceState", { name, depth }: Entry, state: State): boolean {
  try {
    history[way]({ name, depth }, "", location.pathname + location.search + reader.hashOf(state));
    // Chromium and Firefox refuse without throwing.
    return (history.state as Entry | null)?.name === name;
  } catch {
    return false;
  }
}
