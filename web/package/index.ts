/**
 * Solves sliding-tile puzzles of any size. Every call blocks until it has its answer, so a page
 * should make long ones in a worker.
 */

import init, * as wasm from "./wasm/taquin.js";

/** Rows of tiles from the top, with 0 for the blank. */
export type Board = number[][];
/** Rows, a flat list, or text in any format that the `taquin` command reads. */
export type BoardInput = readonly (readonly number[])[] | readonly number[] | string;
/** One number for a square, `[rows, cols]`, or text such as `"2x3"`. */
export type Size = number | readonly [number, number] | string;
export type GoalName = "last" | "first" | "snail";
/** Count each tile moved, or each slide of a run of tiles. */
export type Metric = "single" | "multi";
/** `DLDLUU` (the way each tile slides), `DLDLU2`, `URURDD` (the blank's way) or `7 4 5 2 3 6`. */
export type Notation = "tile" | "compact" | "blank" | "numbers";
/** The way a tile slides. The blank goes the opposite way. */
export type Direction = "up" | "down" | "left" | "right";

export interface BoardOptions {
  /**
   * The board to reach, or `"next"` if it follows the board in its text. The default is the goal
   * that the text gives, else `"last"`: 1, 2, ... and then the blank.
   */
  goal?: GoalName | "next" | Exclude<BoardInput, string> | (string & {});
  /** The shape of flat lists that are not square. */
  size?: Size;
}

export interface SearchOptions extends BoardOptions {
  metric?: Metric;
  /** Seconds, or text such as `"200ms"`. */
  timeLimit?: number | string;
}

export interface SolveOptions extends SearchOptions {
  /** Go on until the solution is proven shortest, instead of stopping after 2 seconds. */
  optimal?: boolean;
  notation?: Notation;
  /** Hears of each shorter solution and each higher lower bound. */
  onProgress?: (progress: Progress) => void;
}

export interface GenerateOptions extends Omit<SearchOptions, "size"> {
  /** A seed gives the same board as `taquin generate --seed`. */
  seed?: number | bigint;
  /** Make a board exactly this many moves from the goal, in at most 60 seconds by default. */
  distance?: number;
}

export interface Progress {
  moves: string;
  length: number;
  /** No solution is shorter. */
  lowerBound: number;
}

interface Question {
  rows: number;
  cols: number;
  board: Board;
  goal: Board;
}

export interface Solution extends Question, Progress {
  /** `"optimal"` if the solution is proven shortest. */
  status: "optimal" | "solved";
  metric: Metric;
  /** Why the search ended, such as `"proven"` or `"time-limit"`. */
  stopped: string;
  nodes: number;
  seconds: number;
}

export interface Unsolvable extends Question {
  status: "unsolvable";
  reason: string;
  /** Two tiles to swap to make the board solvable. A single row or column has none. */
  swap: [number, number] | null;
  /** The standard goals that the board does reach. */
  otherGoals: GoalName[];
}

export interface Hint {
  direction: Direction;
  /** The tiles that slide, from the blank outward: one, unless the metric is `"multi"`. */
  tiles: number[];
  /** The moves to the goal by this way, this one included. */
  length: number;
  /** Whether no way is shorter. */
  optimal: boolean;
}

export interface Inspection {
  board: Board;
  goal: Board;
  /** The goal as the board's own text gave it, if that is the one in use. */
  ownGoal: GoalName | Board | null;
  solvable: boolean;
  /** What the user should hear about how the board was read. */
  notices: string[];
}

/** What is thrown for a board that cannot be read. */
export interface BoardError extends Error {
  /** The option that may make it readable. */
  option?: "size" | "goal";
}

interface NodeProcess {
  getBuiltinModule(name: "fs"): { readFileSync(file: URL): BufferSource };
}

const file = new URL("./taquin.wasm", import.meta.url);
// Node's fetch takes no file, and an import of its modules would trip bundlers.
const node = (globalThis as { process?: NodeProcess }).process;
const bytes = file.protocol === "file:" ? node?.getBuiltinModule("fs").readFileSync(file) : null;
await init({ module_or_path: bytes ?? file });

const BOARD = ["goal", "size"];
const SEARCH = [...BOARD, "metric", "timeLimit"];

function request(options: object, known: string[], more: Record<string, unknown>): string {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`there is no option "${unknown}": use one of ${known.join(", ")}`);
  }
  // As text, a null would be a lone blank, which is a board.
  if ("board" in more && typeof more.board !== "string" && !Array.isArray(more.board)) {
    throw new TypeError("a board is an array or text");
  }
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return JSON.stringify({ ...more, ...Object.fromEntries(given) }, (_, value: unknown) =>
    typeof value === "bigint" ? value.toString() : value,
  );
}

/** The answers are those of `taquin solve --format json`, with their names in camel case. */
function parsed(json: string): unknown {
  const camel = (name: string): string => name.replace(/_./g, (at) => at.slice(1).toUpperCase());
  const fields = Object.entries(JSON.parse(json) as Record<string, unknown>);
  return Object.fromEntries(fields.map(([name, value]) => [camel(name), value]));
}

/** Finds a solution, and stops once it is proven shortest or at the time limit. */
export function solve(board: BoardInput, options: SolveOptions = {}): Solution | Unsolvable {
  const text = request(options, [...SEARCH, "optimal", "notation", "onProgress"], { board });
  const { onProgress } = options;
  const failures: unknown[] = [];
  let progress: Progress = { moves: "", length: 0, lowerBound: 0 };
  const listen = (json: string): void => {
    const news = parsed(json) as Partial<Progress>;
    progress = { ...progress, ...news };
    try {
      if (news.length !== undefined && failures.length === 0) onProgress?.(progress);
    } catch (failure) {
      failures.push(failure);
    }
  };
  const answer = wasm.solve(text, onProgress && listen);
  if (failures.length > 0) throw failures[0];
  return parsed(answer) as Solution | Unsolvable;
}

/**
 * Gives the next move within about 50 ms, or `null` if the board is solved. Following the hints
 * always reaches the goal. It throws if the board is unsolvable.
 */
export function hint(board: BoardInput, options: SearchOptions = {}): Hint | null {
  return JSON.parse(wasm.hint(request(options, SEARCH, { board }))) as Hint | null;
}

/** Makes a solvable board: uniformly random, or at a proven distance from the goal. */
export function generate(size: Size, options: GenerateOptions = {}): Board {
  const defaults = { size, seed: Math.floor(Math.random() * 2 ** 53), timeLimit: 60 };
  const known = ["goal", "metric", "timeLimit", "seed", "distance"];
  return JSON.parse(wasm.generate(request(options, known, defaults))) as Board;
}

/** Reads a board and its goal without searching. It throws with the place and cause of a fault. */
export function inspect(board: BoardInput, options: BoardOptions = {}): Inspection {
  return parsed(wasm.inspect(request(options, BOARD, { board }))) as Inspection;
}

// Engines compile each function at its first call, which would take all of a first hint's time.
// Two hints while loading get that done, and set the optimising compiler going.
const WARM_UP_SECONDS = 0.02;
for (const seed of [1, 2]) hint(generate(4, { seed }), { timeLimit: WARM_UP_SECONDS });
