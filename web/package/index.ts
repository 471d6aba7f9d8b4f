/**
 * Solves sliding-tile puzzles of any size. Every call blocks until it has its answer, so a page
 * should make long ones in a worker.
 */

import { sourceOf } from "./files.js";
import { withoutImages } from "./pose.js";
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
  ImageOptions,
  Inspection,
  Level,
  LevelOptions,
  MoveOptions,
  Moves,
  Progress,
  PuzzleInput,
  Review,
  Size,
  Solution,
  SolveOptions,
  TileMove,
  Unsolvable,
} from "./types.js";
import init, * as wasm from "./wasm/taquin.js";

export { loadImageReader } from "./image.js";
export type * from "./types.js";

const file = new URL("./taquin.wasm", import.meta.url);
const exported = new URL("taquin/taquin.wasm", import.meta.url);
await init({ module_or_path: await sourceOf(file, exported) });

const BOARD = ["goal", "size", "blank", "column", "goalColumn"];
const SEARCH = [...BOARD, "metric", "timeLimit"];
const RULES = ["trace", "order", "goalTest", "nodeLimit", "notation"];
const STUDY = ["method", "heuristic", "weight", "width", ...RULES];
const GENERATE = ["goal", "metric", "timeLimit", "seed", "distance", "walk", "mix"];

/** The request of a call that takes images, and what their reading adds to its answer. */
function posed(
  board: PuzzleInput,
  options: ImageOptions,
  known: string[],
  more = {},
): { text: string; doubts: Pick<Inspection, "doubtful">; notices: string[] } {
  const { doubtful, notices, ...plain } = withoutImages(board, options);
  const text = request(plain.options, [...known, "crop", "asRead"], {
    board: plain.board,
    ...more,
  });
  return { text, doubts: doubtful ? { doubtful } : {}, notices };
}

/**
 * Finds a solution, and stops once it is proven shortest or at the time limit. It throws if a
 * forced method finds none within the limits.
 */
export function solve(board: PuzzleInput, options: SolveOptions = {}): Solution | Unsolvable {
  const known = [...SEARCH, ...STUDY, "optimal", "onProgress"];
  const { text, doubts } = posed(board, options, known);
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
  return { ...(parsed(answer) as Solution | Unsolvable), ...doubts };
}

/**
 * Gives the next move within about 50 ms, or `null` if the board is solved. Following the hints
 * always reaches the goal. It throws if the board is unsolvable.
 */
export function hint(board: PuzzleInput, options: HintOptions = {}): Hint | null {
  const known = [...SEARCH, "method", "solution", "notation"];
  return parsed(wasm.hint(posed(board, options, known).text)) as Hint | null;
}

/** Says whether moves solve the board, and how well. Its text may have them, as a replay link does. */
export function check(
  board: PuzzleInput,
  moves?: Moves,
  options: CheckOptions = {},
): Review | Fault {
  const { text, doubts } = posed(board, options, [...SEARCH, "notation", "phases", "movesColumn"], {
    moves,
  });
  return { ...(parsed(wasm.check(text)) as Review | Fault), ...doubts };
}

/** Gives the board after the moves. It throws for one that cannot be read or made. */
export function apply(board: BoardInput, moves: Moves, options: MoveOptions = {}): Board {
  return JSON.parse(
    wasm.apply(request(options, [...BOARD, "notation"], { board, moves })),
  ) as Board;
}

/** Gives the ways that a tile can slide. With several blanks, each names its tile. */
export function legalMoves(
  board: BoardInput,
  options: BoardOptions = {},
): Direction[] | TileMove[] {
  return JSON.parse(wasm.legal_moves(request(options, BOARD, { board }))) as
    Direction[] | TileMove[];
}

/** Runs every method that applies, each for 2 seconds at most by default. */
export function compare(board: BoardInput, options: CompareOptions = {}): Comparison[] {
  return parsed(wasm.compare(request(options, [...SEARCH, ...RULES], { board }))) as Comparison[];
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
export function inspect(board: PuzzleInput, options: ImageOptions = {}): Inspection {
  const { text, doubts, notices } = posed(board, { ...options, asRead: true }, BOARD);
  const read = parsed(wasm.inspect(text)) as Inspection;
  return { ...read, ...doubts, notices: [...notices, ...read.notices] };
}

// Engines compile each function at its first call, which would take all of a first hint's time.
// Two hints while loading get that done, and set the optimising compiler going.
const WARM_UP_SECONDS = 0.02;
for (const seed of [1, 2]) hint(generate(4, { seed }), { timeLimit: WARM_UP_SECONDS });
