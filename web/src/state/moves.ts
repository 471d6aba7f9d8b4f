/** The geometry of sliding. */

import type { Direction, Metric, Slide } from "taquin";
import type { Puzzle } from "./puzzle";

/** The cell of the tile that slides, times four, plus its direction's place in `DIRECTIONS`. */
export type Move = number;
export type Moves = readonly Move[];

/** A run of tiles that slide together. Their cells are listed from the gap outward. */
export interface Step {
  readonly direction: Direction;
  readonly cells: readonly number[];
}

/** A puzzle after some moves. Tiles may be alike, so `origins` has the cell where each began. */
export interface Position extends Puzzle {
  readonly origins: readonly number[];
}

/** Opposites differ in the lowest bit. */
const DIRECTIONS = ["up", "down", "left", "right"] as const;
const LETTERS = "UDLR";

export function moveOf(cell: number, direction: Direction): Move {
  return 4 * cell + DIRECTIONS.indexOf(direction);
}

function sourceOf(move: Move): number {
  return move >> 2;
}

function targetOf(move: Move, cols: number): number {
  return sourceOf(move) + ([-cols, cols, -1, 1][move & 3] as number);
}

function directionOf(move: Move): Direction {
  return DIRECTIONS[move & 3] as Direction;
}

function opposite(direction: Direction): Direction {
  return directionOf(DIRECTIONS.indexOf(direction) ^ 1);
}

function reversed(move: Move, cols: number): Move {
  return moveOf(targetOf(move, cols), directionOf(move ^ 1));
}

/** The cell next to `cell` in a direction, unless that is off the board. */
export function neighbour(puzzle: Puzzle, cell: number, direction: Direction): number | undefined {
  const { rows, cols } = puzzle;
  const row = Math.floor(cell / cols) + { up: -1, down: 1, left: 0, right: 0 }[direction];
  const col = (cell % cols) + { up: 0, down: 0, left: -1, right: 1 }[direction];
  return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : undefined;
}

/** The step that pushes the tile on `cell`, if a gap lies that way. */
function pushed(puzzle: Puzzle, cell: number, direction: Direction): Step | undefined {
  const cells = [];
  let at: number | undefined = cell;
  while (at !== undefined && (puzzle.tiles[at] ?? 0) > 0) {
    cells.unshift(at);
    at = neighbour(puzzle, at, direction);
  }
  return at !== undefined && puzzle.tiles[at] === 0 && cells.length > 0
    ? { direction, cells }
    : undefined;
}

/** Every step that the tile on `cell` can lead. */
export function stepsOf(puzzle: Puzzle, cell: number): Step[] {
  return DIRECTIONS.flatMap((direction) => pushed(puzzle, cell, direction) ?? []);
}

/** Every step of one tile in a direction, in reading order. */
export function stepsToward(puzzle: Puzzle, direction: Direction): Step[] {
  const steps = [];
  for (let gap = -1; (gap = puzzle.tiles.indexOf(0, gap + 1)) >= 0;) {
    const cell = neighbour(puzzle, gap, opposite(direction));
    if (cell !== undefined && (puzzle.tiles[cell] ?? 0) > 0)
      steps.push({ direction, cells: [cell] });
  }
  return steps;
}

export function movesOfStep({ direction, cells }: Step): Moves {
  return cells.map((cell) => moveOf(cell, direction));
}

/** `run` is moves that one push makes. */
export function stepOfRun(run: Moves): Step {
  return { direction: directionOf(run[0] ?? 0), cells: run.map(sourceOf) };
}

/** How many moves have been made after each run of tiles that one push slides. */
export function endsOfRuns(moves: Moves, cols: number): number[] {
  return moves.flatMap((move, at) => {
    const next = moves[at + 1];
    const goesOn =
      next !== undefined && (next & 3) === (move & 3) && targetOf(next, cols) === sourceOf(move);
    return goesOn ? [] : [at + 1];
  });
}

export function lengthOf(moves: Moves, cols: number, metric: Metric): number {
  return metric === "multi" ? endsOfRuns(moves, cols).length : moves.length;
}

/** The moves must be legal. */
export function after(puzzle: Puzzle, moves: Moves): Position {
  const origins = [...puzzle.tiles.keys()];
  for (const move of moves) {
    const [from, to] = [sourceOf(move), targetOf(move, puzzle.cols)];
    [origins[from], origins[to]] = [origins[to] as number, origins[from] as number];
  }
  return { ...puzzle, origins, tiles: origins.map((origin) => puzzle.tiles[origin] ?? 0) };
}

/** `made`, then back to where `route` parts from them, and on along `route`. */
export function joined(made: Moves, route: Moves, cols: number): Moves {
  const parting = made.findIndex((move, at) => move !== route[at]);
  if (parting < 0) return route;
  const back = made.slice(parting).map((move) => reversed(move, cols));
  return [...made, ...back.reverse(), ...route.slice(parting)];
}

/** In the solver's tile notation: `DL`, or with several gaps `7D 4L`. */
export function textOf(puzzle: Puzzle, moves: Moves): string {
  if (puzzle.gaps === 1) return moves.map((move) => LETTERS[move & 3]).join("");
  const now = { ...puzzle, tiles: [...puzzle.tiles] };
  const written = moves.map((move) => {
    const [from, to] = [sourceOf(move), targetOf(move, puzzle.cols)];
    const tile = now.tiles[from] as number;
    const movable = stepsToward(now, directionOf(move)).flatMap(({ cells }) => cells);
    const alike = movable.filter((cell) => now.tiles[cell] === tile);
    [now.tiles[from], now.tiles[to]] = [0, tile];
    return `${tile}${alike.length > 1 ? `@${alike.indexOf(from) + 1}` : ""}${LETTERS[move & 3]}`;
  });
  return written.join(" ");
}

export function movesOfSlides(slides: readonly Slide[], cols: number): Moves {
  return slides.map(([row, col, letter]) => 4 * (row * cols + col) + LETTERS.indexOf(letter));
}
