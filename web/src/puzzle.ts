/** Boards as the page holds them, and the geometry of sliding. */

import type { Board, Direction, GoalName } from "taquin";

export const LONGEST_SIDE = 20;

/** Tiles are in reading order, with 0 for the blank. */
export interface Puzzle {
  readonly rows: number;
  readonly cols: number;
  readonly tiles: readonly number[];
  readonly goalTiles: readonly number[];
  readonly goalName: GoalName | "custom";
}

/** A run of tiles that slide together, listed from the blank outward. */
export interface Step {
  readonly direction: Direction;
  readonly tiles: readonly number[];
}

const DIRECTIONS: Record<string, Direction> = { U: "up", D: "down", L: "left", R: "right" };

export function inRows(tiles: readonly number[], cols: number): Board {
  const length = tiles.length / cols;
  return Array.from({ length }, (_, row) => tiles.slice(row * cols, (row + 1) * cols));
}

export function boardOf(puzzle: Puzzle): Board {
  return inRows(puzzle.tiles, puzzle.cols);
}

export function goalOf(puzzle: Puzzle): GoalName | Board {
  return puzzle.goalName === "custom" ? inRows(puzzle.goalTiles, puzzle.cols) : puzzle.goalName;
}

export function isSolved({ tiles, goalTiles }: Puzzle): boolean {
  return tiles.every((tile, cell) => tile === goalTiles[cell]);
}

export function swapped(tiles: readonly number[], a: number, b: number): number[] {
  return tiles.map((tile, cell) => tiles[cell === a ? b : cell === b ? a : cell] ?? tile);
}

/** The cell next to `cell` in a direction, unless that is off the board. */
export function neighbour(puzzle: Puzzle, cell: number, direction: Direction): number | undefined {
  const { rows, cols } = puzzle;
  const row = Math.floor(cell / cols) + { up: -1, down: 1, left: 0, right: 0 }[direction];
  const col = (cell % cols) + { up: 0, down: 0, left: -1, right: 1 }[direction];
  return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : undefined;
}

export function opposite(direction: Direction): Direction {
  return ({ up: "down", down: "up", left: "right", right: "left" } as const)[direction];
}

/** The step that slides up to `most` tiles in a direction. It has no tiles at the edge. */
export function stepToward(puzzle: Puzzle, direction: Direction, most: number): Step {
  const tiles = [];
  let cell = neighbour(puzzle, puzzle.tiles.indexOf(0), opposite(direction));
  while (cell !== undefined && tiles.length < most) {
    tiles.push(puzzle.tiles[cell] ?? 0);
    cell = neighbour(puzzle, cell, opposite(direction));
  }
  return { direction, tiles };
}

/** The step that slides `tile`, if it is in line with the blank. */
export function stepOf(puzzle: Puzzle, tile: number): Step | undefined {
  const lines = Object.values(DIRECTIONS).map((way) => stepToward(puzzle, way, Infinity));
  const line = lines.find(({ tiles }) => tiles.includes(tile));
  return line && { ...line, tiles: line.tiles.slice(0, line.tiles.indexOf(tile) + 1) };
}

/** Slides each of `moved` into the blank in turn. */
export function after(puzzle: Puzzle, moved: readonly number[]): Puzzle {
  const tiles = [...puzzle.tiles];
  let blank = tiles.indexOf(0);
  for (const tile of moved) {
    const cell = tiles.indexOf(tile);
    [tiles[blank], tiles[cell], blank] = [tile, 0, cell];
  }
  return { ...puzzle, tiles };
}

/** Groups letters such as `DLLU` into steps. */
export function stepsOf(puzzle: Puzzle, letters: string): Step[] {
  let here = puzzle;
  return (letters.match(/(.)\1*/g) ?? []).map((run) => {
    const step = stepToward(here, DIRECTIONS[run.charAt(0)] ?? "up", run.length);
    here = after(here, step.tiles);
    return step;
  });
}
