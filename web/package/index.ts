/**
 * Solves sliding-tile puzzles of any size. Every call blocks until it has its answer, so a page
 * should make long ones in a worker.
 */

import { parsed, request } from "./request.js";
import type {
  Board,
  BoardInput,
  BoardOptions,
  CheckOptions,
  CompareOptions,
  Comparison,
  Direction,
  Fault,
  GenerateOptions,
  Hint,
  HintOptions,
  Inspection,
  Level,
  LevelOptions,
  MoveOptions,
  Moves,
  Progress,
  Review,
  Size,
  Solution,
  SolveOptions,
  Unsolvable,
} from "./types.js";
import init, * as wasm from "./wasm/taquin.js";

export type * from "./types.js";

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
const STUDY = ["method", "heuristic", "weight", "width", "trace"];
const GENERATE = ["goal", "metric", "timeLimit", "seed", "distance", "walk", "mix"];

/**
 * Finds a solution, and stops once it is proven shortest or at the time limit. It throws if a
 * forced method finds none within the limits.
 */
export function solve(board: BoardInput, options: SolveOptions = {}): Solution | Unsolvable {
  const text = request(options, [...SEARCH, ...STUDY, "optimal", "notation", "onProgress"], {
    board,
  });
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
export function hint(board: BoardInput, options: HintOptions = {}): Hint | null {
  const known = [...SEARCH, "method", "solution", "notation"];
  return parsed(wasm.hint(request(options, known, { board }))) as Hint | null;
}

/** Says whether moves solve the board, and how well. A replay link has its own moves. */
export function check(
  board: BoardInput,
  moves?: Moves,
  options: CheckOptions = {},
): Review | Fault {
  const known = [...SEARCH, "notation", "phases"];
  return parsed(wasm.check(request(options, known, { board, moves }))) as Review | Fault;
}

/** Gives the board after the moves. It throws for one that cannot be read or made. */
export function apply(board: BoardInput, moves: Moves, options: MoveOptions = {}): Board {
  return JSON.parse(
    wasm.apply(request(options, [...BOARD, "notation"], { board, moves })),
  ) as Board;
}

/** Gives the ways that a tile can slide. */
export function legalMoves(board: BoardInput, options: BoardOptions = {}): Direction[] {
  return JSON.parse(wasm.legal_moves(request(options, BOARD, { board }))) as Direction[];
}

/** Runs every method that applies, each for 2 seconds at most by default. */
export function compare(board: BoardInput, options: CompareOptions = {}): Comparison[] {
  return parsed(wasm.compare(request(options, [...SEARCH, "trace"], { board }))) as Comparison[];
}

function deal(size: Size, count: number, options: object, known: string[]): Level[] {
  const defaults = { size, count, seed: Math.floor(Math.random() * 2 ** 53), timeLimit: 60 };
  return JSON.parse(wasm.levels(request(options, known, defaults))) as Level[];
}

/** Makes a solvable board: uniformly random, by a walk, or at a proven distance from the goal. */
export function generate(size: Size, options: GenerateOptions = {}): Board {
  return (deal(size, 1, options, GENERATE) as [Level])[0].board;
}

/** Makes boards as `generate` does, each with its distance as a level's par. */
export function levels(size: Size, count: number, options: LevelOptions = {}): Level[] {
  return deal(size, count, options, [...GENERATE, "unique"]);
}

/** Reads a board and its goal without searching. It throws with the place and cause of a fault. */
export function inspect(board: BoardInput, options: BoardOptions = {}): Inspection {
  return parsed(wasm.inspect(request(options, BOARD, { board }))) as Inspection;
}

// Engines compile each function at its first call, which would take all of a first hint's time.
// Two hints while loading get that done, and set the optimising compiler going.
const WARM_UP_SECONDS = 0.02;
for (const seed of [1, 2]) hint(generate(4, { seed }), { timeLimit: WARM_UP_SECONDS });
