/** Screenshots and photographs. The puzzle changes only once one has been read. */

import type { ImageReading, Unread } from "../../package/image";
import { amend, change, Refusal, replace, type Change } from "../state/change";
import { isSame, isSameSize, swapped, type Puzzle } from "../state/puzzle";
import { emptyPuzzle, inheriting, readPuzzle } from "../state/reading";
import { replaced, withPuzzle } from "../state/state";
import type { Draft, Frame, Shot, State } from "../state/state";
import { count } from "../state/words";
import { goalNews, lostGoal } from "./goals";

function frameOf({ image, finished, width, height, corners, isFramed, size, blank }: Frame): Frame {
  return { image, finished, width, height, corners, isFramed, size, blank };
}

/** Opens the corners and the grid of the screenshot. */
export function adjust(state: State, size?: [number, number]): Change {
  const { shot, puzzle } = state;
  if (!shot) return amend(state);
  const draft = {
    ...frameOf(shot),
    isFramed: true,
    size: size ?? ([puzzle.rows, puzzle.cols] as const),
  };
  return replace({ ...state, draft });
}

export function reframe(state: State, changes: Partial<Draft>): Change {
  return state.draft ? change({ ...state, draft: { ...state.draft, ...changes } }) : amend(state);
}

export function cancelDraft(state: State): Change {
  return change({ ...state, draft: undefined });
}

/** Whether the draft is of the image that the start was read from. */
export function isAdjusting({ draft, shot }: State): boolean {
  return draft !== undefined && draft.image === shot?.image;
}

export function removeImage(state: State): Change {
  return change({ ...state, draft: undefined, shot: isAdjusting(state) ? undefined : state.shot });
}

export function takeFailure(state: State, frame: Frame, { failure, size }: Unread): Change {
  const before = [state.draft, state.shot].find((it) => it?.image === frame.image);
  if (before && frame.finished !== before.finished) {
    throw new Refusal("That picture cannot be used", "it does not show this puzzle finished");
  }
  const draft = { ...frameOf(frame), size: size ?? frame.size, failure };
  return (state.draft ? change : replace)({ ...state, draft });
}

/** `cut` is the image of the board alone. */
export function takeReading(
  state: State,
  frame: Frame,
  reading: ImageReading,
  cut: string,
): Change {
  const { board, goal, corners, picture: isPicture } = reading;
  const puzzle: Puzzle = goal
    ? { ...readPuzzle(board, goal), goalName: "pictured" }
    : inheriting(board, state.puzzle);
  const doubtful = reading.doubtful.map(([row, col]) => row * puzzle.cols + col);
  return withShot(state, puzzle, { ...frameOf(frame), corners, cut, isPicture, doubtful });
}

/** For an image that cannot be read: an empty grid over it. */
export function typeOver(state: State, frame: Frame, cut: string): Change {
  const [rows, cols] = frame.size ?? [state.puzzle.rows, state.puzzle.cols];
  const shot = { ...frameOf(frame), cut, isPicture: false, doubtful: [] };
  const done = withShot(state, emptyPuzzle(state.puzzle, rows, cols), shot);
  return { ...done, state: { ...done.state, cursor: { cell: 0 } } };
}

/** `cells` with each of the `wanted` tiles in its cell. A tile that is displaced takes its place. */
function corrected(cells: readonly number[], wanted: Shot["labels"]): readonly number[] {
  for (const [key, tile] of Object.entries(wanted)) {
    const cell = Number(key);
    const other = cells.findIndex((it, at) => it === tile && wanted[at] !== tile);
    if (cells[cell] !== tile)
      cells = other < 0 ? cells.with(cell, tile) : swapped(cells, cell, other);
  }
  return cells;
}

/** Another reading of the same grid keeps the user's corrections, and all that still holds. */
function withShot(state: State, read: Puzzle, given: Omit<Shot, "labels" | "homes">): Change {
  const old = state.shot?.image === given.image ? state.shot : undefined;
  const kept = old && isSameSize(state.puzzle, read) ? old : undefined;
  const { labels = {}, homes = {} } = kept ?? {};
  const tiles = corrected(read.tiles, labels);
  const placed = Object.entries(homes).flatMap(([home, cell]) =>
    cell < 0 ? [] : [[home, tiles[cell]]],
  );
  const isPictured = read.goalName === "pictured";
  const goal = isPictured
    ? corrected(read.goal, Object.fromEntries(placed) as Shot["labels"])
    : read.goal;
  const puzzle = { ...read, tiles, goal };

  const { rows, cols } = puzzle;
  const isDoubtful = (cell: number): boolean =>
    !(cell in labels) && (given.doubtful.includes(cell) || tiles[cell] !== read.tiles[cell]);
  const doubtful = [...tiles.keys()].filter(isDoubtful);
  const shot = { ...given, doubtful, labels, homes };
  const hasNumbers = (kept && state.pieces?.hasNumbers) ?? false;
  const pieces = { image: given.cut, aspect: cols / rows, hasNumbers, layout: tiles };
  const base: State = kept
    ? { ...withPuzzle(state, puzzle), tab: "edit", draft: undefined }
    : replaced(state, puzzle);
  const next = { ...base, shot, pieces: given.isPicture ? pieces : undefined };

  if (!old) return replace(next, isPictured ? undefined : goalNews(state.puzzle, puzzle));
  const overruled = Object.entries(labels).filter(
    ([cell, tile]) => read.tiles[Number(cell)] !== tile,
  ).length;
  const text =
    overruled > 0
      ? `your ${count(overruled, "correction")} of the labels ${overruled > 1 ? "are" : "is"} kept`
      : !isSame(goal, read.goal) && "your corrections of the picture are kept";
  return replace(next, text ? { title: "", text } : lostGoal(state.puzzle, puzzle));
}
