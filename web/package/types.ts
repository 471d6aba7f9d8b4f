// What the package takes and gives.

/** Rows of tiles from the top, with 0 for a blank and -2 for a wall. Several blanks need a goal. */
export type Board = number[][];
/** A row or a flat list: an array or a typed array. In a goal, `"?"` is any tile. */
export type Cells = readonly (number | string)[] | (ArrayBufferView & ArrayLike<number | bigint>);
/** Rows, a flat list, or text in any format that the `taquin` command reads. */
export type BoardInput = readonly Cells[] | Cells | string;
/** A board, or the bytes of a PNG, JPEG or WebP image of one. */
export type PuzzleInput = BoardInput | Uint8Array | ArrayBuffer;
/** In any form that the `taquin` command reads, as text or as a list of moves. */
export type Moves = string | Cells;
/** `"human"` solves as people are taught, in stages. The others but `"auto"` are for study. */
export type Method =
  "auto" | "human" | "reduce" | "beam" | "ida" | "bfs" | "dfs" | "iddfs" | "greedy" | "astar";
export type Heuristic = "auto" | "misplaced" | "manhattan" | "conflict" | "tables";
/** A row and a column, from 0. */
export type Cell = [number, number];
/** One number for a square, `[rows, cols]`, or text such as `"2x3"`. */
export type Size = number | readonly [number, number] | string;
export type GoalName = "last" | "first" | "snail";
/** Each tile need only reach its row of `"last"`, or its fringe. */
export type ZoneName = "rows" | "fringe";
/** Count each tile moved, or each slide of a run of tiles. */
export type Metric = "single" | "multi";
/** `DLDLUU` (the way each tile slides), `DLDLU2`, `URURDD` (the blank's way) or `7 4 5 2 3 6`. */
export type Notation = "tile" | "compact" | "blank" | "numbers";
/** The way a tile slides. The blank goes the opposite way. */
export type Direction = "up" | "down" | "left" | "right";

/** A tile that slides: its row and column before it does, from 0, and its way. */
export type Slide = [number, number, "U" | "D" | "L" | "R"];
/** With several blanks a direction is no move, so the tile is named too: `"7D"`. */
export type TileMove = `${number}${string}`;

export interface BoardOptions {
  /**
   * The board to reach, or `"next"` if it follows the board in its text. The default is the goal
   * that the text gives, else `"last"`: 1, 2, ... and then the blank. A goal may have `?` for any
   * tile, and may repeat tiles that the board repeats.
   */
  goal?: GoalName | ZoneName | "next" | Exclude<BoardInput, string> | (string & {});
  /** The shape of flat lists that are not square, or of an image's grid. */
  size?: Size;
  /** Which label is the blank, such as `-1` or `"X"`, where the board also has a 0. */
  blank?: number | string | null;
  /** In a table or a JSON object, the column that holds the board. */
  column?: string;
  /** The one that holds its goal. */
  goalColumn?: string;
}

export interface ImageOptions extends Omit<BoardOptions, "goal"> {
  /** It may also be an image: of the goal, or of a picture puzzle's finished picture. */
  goal?: BoardOptions["goal"] | Uint8Array | ArrayBuffer;
  /** Where the board is in its image: left, top, width and height, in pixels. */
  crop?: readonly [number, number, number, number];
  /** Take an image's reading as it stands, where doubt would throw. */
  asRead?: boolean;
}

export interface SearchOptions extends BoardOptions {
  metric?: Metric;
  /** Seconds, or text such as `"200ms"`. */
  timeLimit?: number | string;
}

/** The rules of a textbook search, as an assignment fixes them. */
export interface StudyOptions {
  /** Keeps so many of its first expansions. */
  trace?: number;
  /** The order in which moves are tried, such as `"UDLR"`, in the letters of the notation. */
  order?: string;
  /** Whether a board is tested for the goal as it joins the frontier, or as it leaves it. */
  goalTest?: "generated" | "expanded";
  /** It ends before it generates more boards than this, and then has no default time limit. */
  nodeLimit?: number;
  notation?: Notation;
}

export interface SolveOptions extends Omit<SearchOptions, "goal">, ImageOptions, StudyOptions {
  /** Go on until the solution is proven shortest, instead of stopping after 2 seconds. */
  optimal?: boolean;
  method?: Method;
  /** The estimate that guides `"ida"`, `"astar"` or `"greedy"`. */
  heuristic?: Heuristic;
  /** Makes `"astar"` rank boards by g + weight * h. */
  weight?: number;
  /** Makes `"beam"` run once, with the same moves each time. */
  width?: number;
  /** Hears of each shorter solution and each higher lower bound. */
  onProgress?: (progress: Progress) => void;
}

export interface HintOptions extends Omit<SearchOptions, "goal">, ImageOptions {
  method?: "auto" | "human";
  /** A known solution. For a board on its way, the hint needs no more moves than it has left. */
  solution?: { board: Board; moves: string };
  /** That of the solution's moves. */
  notation?: Notation;
}

export interface MoveOptions extends BoardOptions {
  /** By default, letters are the way that tiles slide, and numbers are tiles. */
  notation?: Notation;
}

export interface CheckOptions extends Omit<SearchOptions & MoveOptions, "goal">, ImageOptions {
  /** Also split the solve where rows, columns or halves were finished. */
  phases?: boolean;
  /** The column or key that holds the moves, if not `"moves"`. */
  movesColumn?: string;
}

export interface CompareOptions extends SearchOptions, StudyOptions {}

export interface GenerateOptions extends Pick<SearchOptions, "goal" | "metric" | "timeLimit"> {
  /** A seed gives the same board as `taquin generate --seed`. */
  seed?: number | bigint;
  /** Make a board exactly this many moves from the goal, in at most 60 seconds by default. */
  distance?: number | readonly [number, number];
  /** Make a board by this many random moves from the goal. */
  walk?: number;
  /** Shuffle only a part of this size around the blank, such as `"2x4"` of a 4x4. */
  mix?: Size;
}

export interface LevelOptions extends GenerateOptions {
  /** Make no board twice. */
  unique?: boolean;
}

export interface Level {
  board: Board;
  /** The least number of moves, if the board was made at a distance. */
  distance: number | null;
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
  /** For a partial goal, the board that a solution reaches, or else any that meets it. */
  goal: Board;
  /** The goal as text, if it has a `?`. */
  partialGoal?: string;
  /** For an image, the cells that a person should check. */
  doubtful?: Cell[];
}

/** A few moves with one aim. */
export interface Stage {
  title: string;
  reason: string;
  moves: string;
  /** The cells that it finishes for good. */
  finished: Cell[];
}

/** What a textbook search counts. */
interface Effort {
  expanded?: number;
  peakFrontier?: number;
  trace?: { board: string; g: number; h: number; f: number }[];
  /** Those of `"ida"` and `"iddfs"`. */
  iterations?: { bound: number; nodes: number }[];
}

export interface Solution extends Question, Progress, Effort {
  /** The moves, if there are several blanks. */
  slides?: Slide[];
  /** Those of the human method. Joined, their moves are the solution. */
  stages?: Stage[];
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
  /** Two tiles to swap to make the board solvable. A single row or column has none, and a board with walls may not. */
  swap: [number, number] | null;
  /** The standard goals that the board does reach. */
  otherGoals: GoalName[];
}

export interface Hint {
  direction: Direction;
  /** The tiles that slide, from the blank outward: one, unless the metric is `"multi"`. */
  tiles: number[];
  /** Where those tiles are, if there are several blanks. */
  slides?: Slide[];
  /** The moves to the goal by this way, this one included. */
  length: number;
  /** Whether no way is shorter. */
  optimal: boolean;
  /** With the human method, the aim of this move's stage. */
  title?: string;
  /** With the human method, why and how. */
  reason?: string;
}

/** Moves `first` to `last`, counted from 1, lose moves. */
export interface Detour {
  first: number;
  last: number;
  wasted: number;
  /** What to play instead of moves `first` to `replacesTo`. */
  replacement: string;
  replacesTo: number;
}

/** Moves `first` to `last` finished what `title` names; `bestMoves` would have too. */
export interface Phase {
  title: string;
  first: number;
  last: number;
  moves: string;
  length: number;
  bestMoves: string;
  bestLength: number;
  lowerBound: number;
}

interface Checked extends Question {
  /** Those that could be made. */
  moves: string;
  /** The same, if there are several blanks. */
  slides?: Slide[];
  length: number;
}

export interface Review extends Checked {
  status: "optimal" | "solved";
  bestMoves: string;
  bestLength: number;
  lowerBound: number;
  /** The moves over `bestLength`: those of the detours, and `unplaced` more. */
  excess: number;
  detours: Detour[];
  unplaced: number;
  phases?: Phase[];
}

export interface Fault extends Checked {
  status: "unsolved" | "illegal";
  reason: string;
  /** The first that cannot be made, counted from 1. */
  illegalMove: number | null;
  /** The board after the legal moves. */
  end: Board;
  /** A notation in which the moves do better. */
  tryNotation: Notation | null;
  /** For legal moves on a solvable board: whether a shortest solution begins so, or null without a proof. */
  canBeShortest?: boolean | null;
  /** With it: the best way on, the length with that, and the board's own best length and bound. */
  finishMoves?: string;
  finishedLength?: number;
  bestLength?: number;
  lowerBound?: number;
}

export interface Comparison extends Effort {
  method: Method;
  heuristic: Heuristic | null;
  weight: number | null;
  /** `"optimal"` with a proof, `"solved"` without, or the limit that came first. */
  status: string;
  length: number | null;
  lowerBound: number;
  generated: number;
  seconds: number;
}

export interface Inspection extends Question {
  /** The pairs of tiles that the goal has the other way round. No figure counts the blank. */
  inversions: number;
  misplaced: number;
  manhattan: number;
  /** Manhattan distance plus linear conflicts. */
  conflict: number;
  /** The legal moves that the board's own text gives, as a replay link does, in tile notation. */
  moves: string | null;
  /** Why the moves that the text gives cannot be read or made. */
  movesFault: string | null;
  /** The goal as the board's own text gave it, if that is the one in use. */
  ownGoal: GoalName | Board | null;
  solvable: boolean;
  /** What the user should hear about how the board was read. */
  notices: string[];
}

/** What is thrown for a board that cannot be read. */
export interface BoardError extends Error {
  /** The option that may make it readable. */
  option?: "size" | "goal" | "blank" | "column" | "asRead";
  /** What an image was read as, if that is in doubt. */
  reading?: { board: Board; goal: Board | null; doubtful: Cell[] };
}
