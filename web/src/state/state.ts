/** Everything that the user has done. The views only show it. It is plain JSON, and never mutated. */

import type { Metric } from "taquin";
import type { Corners, Unread } from "../../package/image";
import { after, type Moves, type Position } from "./moves";
import { isSame, isSameSize, type Puzzle } from "./puzzle";

export const TABS = ["edit", "play", "solve", "learn", "replay"] as const;
export type Tab = (typeof TABS)[number];
export type TrackTab = Exclude<Tab, "edit" | "play">;

/** A lesson's stage or a replay's phase. It ends after `end` moves of its track. */
export interface Section {
  readonly title: string;
  readonly note: string;
  /** For a list of them all. */
  readonly brief: string;
  readonly end: number;
}

/** Moves to follow, of which `place` have been made. */
export interface Track {
  readonly moves: Moves;
  readonly place: number;
  readonly sections?: readonly Section[];
}

/** What searching has found. The user may still be following a longer solution. */
export interface Findings {
  readonly best: Moves;
  readonly lowerBound: number;
  /** A solution that begins with `made` moves of the user's, from a search that began there. */
  readonly onward?: { readonly moves: Moves; readonly made: number; readonly isProven: boolean };
}

/** The user's moves from `start` to `end` lose some. `way` replaces those from `start` to `rejoins`. */
export interface Detour {
  readonly start: number;
  readonly end: number;
  readonly wasted: number;
  readonly way: Moves;
  readonly rejoins: number;
}

/** The verdict on the user's own solve. */
export interface Review {
  readonly best: Moves;
  readonly isProven: boolean;
  readonly detours: readonly Detour[];
  /** The moves lost that are in no detour. */
  readonly unplaced: number;
}

/** An image on the tiles. `aspect` is its width over its height. */
export interface Picture {
  readonly image: string;
  readonly aspect: number;
  readonly hasNumbers: boolean;
}

/** A picture that was cut from a screenshot, and so shows the tiles as they lay then. */
export interface Pieces extends Picture {
  readonly layout: readonly number[];
}

/** An image, and where its board is. */
export interface Frame {
  readonly image: string;
  readonly finished?: string;
  readonly width: number;
  readonly height: number;
  readonly corners: Corners;
  /** Whether the user vouches for the corners. If not, a reading searches the whole image. */
  readonly isFramed?: boolean;
  /** The grid, unless a reading is to find it. */
  readonly size?: readonly [number, number];
  /** The number that the gap shows. */
  readonly blank?: number;
}

/** An image whose corners and grid are being set. Until it is read, it changes nothing else. */
export interface Draft extends Frame {
  readonly failure?: Unread["failure"];
}

/** The screenshot that the start was read from. */
export interface Shot extends Frame {
  /** The image of the board alone. */
  readonly cut: string;
  readonly isPicture: boolean;
  readonly doubtful: readonly number[];
  /** The tile that the user has said a cell has. */
  readonly labels: Readonly<Record<number, number>>;
  /** For a cell of a pictured goal, the cell of the start whose piece the user has put there. */
  readonly homes: Readonly<Record<number, number>>;
}

/** The cell that takes the next tile. */
export interface Cursor {
  readonly cell: number;
  /** Of a number that may still grow. */
  readonly digits?: string;
  /** Those typed since the last number. Only one that comes again skips a cell. */
  readonly separators?: string;
}

export interface State {
  readonly tab: Tab;
  /** What the first tab has on its board. */
  readonly editing: "tiles" | "goal";
  readonly cursor?: Cursor;
  /** The start and the goal. */
  readonly puzzle: Puzzle;
  /** The puzzle that last had a goal of the user's own. */
  readonly ownGoal?: Puzzle;
  /** The goal that this puzzle's image gave, if any, for when another has been chosen. */
  readonly picturedGoal?: readonly number[];
  /** The distance for shuffles, or 0 for any. Any other change of the puzzle makes it 0. */
  readonly difficulty: number;
  /** Whether the user has compared this unsolvable board with their puzzle. */
  readonly isChecked?: boolean;
  /** Those that the user has made. */
  readonly moves: Moves;
  /** Whether the solution and the lesson leave those moves aside. */
  readonly isFromStart?: boolean;
  readonly metric: Metric;
  /** While there is a `better` one, the replay shows it in place of the user's. */
  readonly tracks: Readonly<Partial<Record<TrackTab | "better", Track>>>;
  readonly findings?: Findings;
  readonly review?: Review;
  readonly picture?: Picture;
  /** They hide the picture for as long as their puzzle lasts. */
  readonly pieces?: Pieces;
  readonly shot?: Shot;
  readonly draft?: Draft;
}

export function stateOf(puzzle: Puzzle): State {
  const settings = { tab: "edit", editing: "tiles", difficulty: 0, metric: "single" } as const;
  return { ...settings, puzzle, moves: [], tracks: {} };
}

export function viewOf({ draft, tab, editing }: State): string {
  return draft ? "shot" : tab === "edit" ? editing : tab;
}

function withoutAnswers(state: State): State {
  return { ...state, tracks: {}, findings: undefined, review: undefined };
}

export function withMoves(state: State, moves: Moves): State {
  if (isSame(moves, state.moves)) return state;
  return { ...withoutAnswers(state), moves, isFromStart: undefined };
}

/** Whatever still holds for the new puzzle is kept: the moves belong to the tiles. */
export function withPuzzle(state: State, puzzle: Puzzle): State {
  const old = state.puzzle;
  const isResized = !isSameSize(old, puzzle);
  const hasSameStart = !isResized && old.gaps === puzzle.gaps && isSame(old.tiles, puzzle.tiles);
  const ownGoal = [puzzle, old].find((it) => it.goalName === "custom") ?? state.ownGoal;
  const pictured = isResized ? undefined : state.picturedGoal;
  const goals = { ownGoal, picturedGoal: puzzle.goalName === "pictured" ? puzzle.goal : pictured };
  if (hasSameStart && isSame(old.goal, puzzle.goal)) return { ...state, ...goals, puzzle };
  return {
    ...withoutAnswers(withMoves(state, hasSameStart ? state.moves : [])),
    ...(isResized && { cursor: undefined, shot: undefined, pieces: undefined }),
    ...goals,
    puzzle,
    difficulty: 0,
    isChecked: hasSameStart ? state.isChecked : undefined,
  };
}

/** The same tiles in another order, which the screenshot no longer shows. */
export function rearranged(state: State, puzzle: Puzzle): State {
  return { ...withPuzzle(state, puzzle), shot: undefined, cursor: undefined };
}

/** Another puzzle altogether, on the first tab. */
export function replaced(state: State, puzzle: Puzzle): State {
  const bare = withMoves(rearranged({ ...state, picturedGoal: undefined }, puzzle), []);
  return { ...bare, tab: "edit", editing: "tiles", pieces: undefined, draft: undefined };
}

/** The board as the user's own moves have left it. */
export function positionOf({ puzzle, moves }: State): Position {
  return after(puzzle, moves);
}

/** The user's moves that come before a tab's track. */
export function leadOf({ moves, isFromStart }: State, tab: TrackTab): Moves {
  return tab === "replay" || isFromStart ? [] : moves;
}

/** Equal for states in which a tab's track would be the same. */
export function questionOf(state: State, tab: Tab): string {
  const { rows, cols, tiles, goal } = state.puzzle;
  const moves = tab === "solve" || tab === "learn" ? leadOf(state, tab) : state.moves;
  return JSON.stringify([rows, cols, tiles, goal, moves, tab === "solve" && state.metric]);
}

export function pictureOf({ pieces, picture }: State): Picture | undefined {
  return pieces ?? picture;
}

/** The tile in each cell of the picture. */
export function layoutOf({ pieces, puzzle }: State): readonly number[] {
  return pieces?.layout ?? puzzle.goal;
}

/** The names of all its images. */
export function imagesOf({ picture, pieces, shot, draft }: State): string[] {
  const frames = [shot, draft].flatMap((frame) => [frame?.image, frame?.finished]);
  return [picture?.image, pieces?.image, shot?.cut, ...frames].filter((it) => it !== undefined);
}
