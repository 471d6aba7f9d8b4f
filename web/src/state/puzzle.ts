/** Boards and goals as the page holds them. */

import type { Board, BoardOptions, GoalName } from "taquin";

export const LONGEST_SIDE = 20;
/** In a goal, a cell that may hold any tile. */
export const ANY = -1;
/** A cell that no tile enters. A goal has the walls of its start. */
export const WALL = -2;

/** Cells are in reading order, with 0 for the gap. While being typed, they need not be a board. */
export interface Puzzle {
  readonly rows: number;
  readonly cols: number;
  /** How many of the 0s are gaps, and not cells that are still empty. */
  readonly gaps: number;
  readonly tiles: readonly number[];
  readonly goal: readonly number[];
  /** A "pictured" goal came from the puzzle's own image, so no other puzzle takes it over. */
  readonly goalName: GoalName | "custom" | "pictured";
}

export const GOAL_TITLES = {
  last: "Gap last",
  first: "Gap first",
  snail: "Snail",
  custom: "My own",
  pictured: "As pictured",
};

export function goalTitle({ goalName }: Pick<Puzzle, "goalName">): string {
  return `“${GOAL_TITLES[goalName]}”`;
}

export function standardName({ goalName }: Puzzle): GoalName | undefined {
  return goalName === "custom" || goalName === "pictured" ? undefined : goalName;
}

export function isSame(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

export function isSameSize(a: Pick<Puzzle, "rows" | "cols">, b: typeof a): boolean {
  return a.rows === b.rows && a.cols === b.cols;
}

export function inRows<T>(cells: readonly T[], cols: number): T[][] {
  const length = cells.length / cols;
  return Array.from({ length }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
}

export function boardOf(puzzle: Puzzle): Board {
  return inRows(puzzle.tiles, puzzle.cols);
}

export function goalRows({ goal, cols }: Puzzle): (number | "?")[][] {
  const cells = goal.map((tile) => (tile === ANY ? "?" : tile));
  return inRows(cells, cols);
}

export function goalOf(puzzle: Puzzle): NonNullable<BoardOptions["goal"]> {
  return standardName(puzzle) ?? goalRows(puzzle);
}

export function isSolved({ tiles, goal }: Puzzle): boolean {
  return goal.every((tile, cell) => tile === ANY || tile === tiles[cell]);
}

export function hasLikeTiles(cells: readonly number[]): boolean {
  const tiles = cells.filter((tile) => tile > 0);
  return new Set(tiles).size < tiles.length;
}

export function gapsIn(cells: readonly number[]): number {
  return cells.filter((tile) => tile === 0).length;
}

export function isShaped({ tiles, gaps }: Puzzle): boolean {
  return gaps > 1 || tiles.includes(WALL);
}

export function hasSameWalls(a: readonly number[], b: readonly number[]): boolean {
  return a.every((tile, cell) => (tile === WALL) === (b[cell] === WALL));
}

export function isComplete(puzzle: Puzzle, side: "tiles" | "goal" = "tiles"): boolean {
  return !puzzle[side].includes(ANY) && gapsIn(puzzle[side]) === puzzle.gaps;
}

/** The tiles that belong in the start or in the goal, in order. The other of the two tells. */
export function stockOf(puzzle: Puzzle, side: "tiles" | "goal"): number[] {
  const other = side === "goal" ? "tiles" : "goal";
  // Around walls, tiles may be numbered by their cells.
  const sides = isShaped(puzzle) ? ([other, side] as const) : ([other] as const);
  const whole = sides.find((it) => isComplete(puzzle, it));
  if (whole) return puzzle[whole].filter((tile) => tile > 0).sort((a, b) => a - b);
  const length = puzzle.tiles.filter((tile) => tile !== WALL).length - puzzle.gaps;
  return Array.from({ length }, (_, at) => at + 1);
}

/** As a cell is written. */
export function markOf(tile: number): string {
  return tile === ANY ? "?" : tile === WALL ? "=" : String(tile);
}

/** What is left of `tiles` after taking each of `taken` once. */
export function without(tiles: readonly number[], taken: readonly number[]): number[] {
  const left = [...tiles];
  for (const tile of taken) if (left.includes(tile)) left.splice(left.indexOf(tile), 1);
  return left;
}

export function swapped(cells: readonly number[], a: number, b: number): number[] {
  return cells.map((tile, cell) => cells[cell === a ? b : cell === b ? a : cell] ?? tile);
}

export function cellName(cell: number, cols: number): string {
  return `row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1}`;
}
