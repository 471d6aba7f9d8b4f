/** The geometry of sliding. Moves are letters such as `DLLU`: the way that each tile goes. */

import type { Direction } from "taquin";
import type { Puzzle } from "./puzzle";

/** A run of tiles that slide together. Their cells are listed from the gap outward. */
export interface Step {
  readonly direction: Direction;
  readonly cells: readonly number[];
}

/** A puzzle after some moves. Tiles may be alike, so `origins` has the cell where each began. */
export interface Position extends Puzzle {
  readonly origins: readonly number[];
}

const DIRECTIONS: Record<string, Direction> = { U: "up", D: "down", L: "left", R: "right" };
const OPPOSITES = { up: "down", down: "up", left: "right", right: "left" } as const;

/** The cell next to `cell` in a direction, unless that is off the board. */
export function neighbour(puzzle: Puzzle, cell: number, direction: Direction): number | undefined {
  const { rows, cols } = puzzle;
  const row = Math.floor(cell / cols) + { up: -1, down: 1, left: 0, right: 0 }[direction];
  const col = (cell % cols) + { up: 0, down: 0, left: -1, right: 1 }[direction];
  return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : undefined;
}

/** The step that slides up to `most` tiles in a direction. It has no cells at the edge. */
export function stepToward(puzzle: Puzzle, direction: Direction, most: number): Step {
  const cells = [];
  let cell = neighbour(puzzle, puzzle.tiles.indexOf(0), OPPOSITES[direction]);
  while (cell !== undefined && cells.length < most) {
    cells.push(cell);
    cell = neighbour(puzzle, cell, OPPOSITES[direction]);
  }
  return { direction, cells };
}

/** The step that slides the tile on `cell`, if it is in line with the gap. */
export function stepOf(puzzle: Puzzle, cell: number): Step | undefined {
  const lines = Object.values(DIRECTIONS).map((way) => stepToward(puzzle, way, Infinity));
  const line = lines.find(({ cells }) => cells.includes(cell));
  return line && { ...line, cells: line.cells.slice(0, line.cells.indexOf(cell) + 1) };
}

/** The step of one of the results of `runsOf`. */
export function stepOfRun(puzzle: Puzzle, run: string): Step {
  return stepToward(puzzle, DIRECTIONS[run.charAt(0)] ?? "up", run.length);
}

export function lettersOf({ direction, cells }: Step): string {
  return direction.charAt(0).toUpperCase().repeat(cells.length);
}

export function runsOf(moves: string): string[] {
  return moves.match(/(.)\1*/g) ?? [];
}

/** The moves must be legal. */
export function after(puzzle: Puzzle, moves: string): Position {
  const strides: Record<string, number> = { U: puzzle.cols, D: -puzzle.cols, L: 1, R: -1 };
  const origins = [...puzzle.tiles.keys()];
  const firstGap = puzzle.tiles.indexOf(0);
  let gap = firstGap;
  for (const letter of moves) {
    const from = gap + (strides[letter] ?? 0);
    origins[gap] = origins[from] ?? 0;
    origins[from] = firstGap;
    gap = from;
  }
  return { ...puzzle, origins, tiles: origins.map((origin) => puzzle.tiles[origin] ?? 0) };
}
