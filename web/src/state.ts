/** Everything that the user has done. The tabs only show it. It is plain JSON, and never mutated. */

import type { Metric } from "taquin";
import type { Corners } from "../package/image";
import type { Puzzle } from "./puzzle";
import { after, type Position } from "./slides";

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
  readonly moves: string;
  readonly place: number;
  readonly sections?: readonly Section[];
  readonly summary?: string;
}

/** What searching has found. The user may still be following a longer solution. */
export interface Findings {
  readonly moves: string;
  readonly length: number;
  readonly lowerBound: number;
}

/** An image on the tiles. `aspect` is its width over its height. */
export interface Picture {
  readonly image: string;
  readonly aspect: number;
  readonly hasNumbers: boolean;
  /** Whether it was cut from a screenshot, and so shows the start and not the goal. */
  readonly isCut: boolean;
}

/** The screenshot that the board was read from. */
export interface Shot {
  readonly image: string;
  readonly finished?: string;
  readonly width: number;
  readonly height: number;
  readonly corners: Corners;
  /** Whether the user vouches for the corners. If not, a new reading searches the whole image. */
  readonly isFramed?: boolean;
  /** The grid, if the user has set it. */
  readonly size?: [number, number];
  /** The image of the board alone, as it was last read. */
  readonly cut?: string;
  readonly isPicture?: boolean;
  readonly doubtful: readonly number[];
  /** Why there is no reading, if there is none. */
  readonly failure?: string;
}

export interface State {
  readonly tab: Tab;
  /** What the first tab has on its board. */
  readonly editing: "tiles" | "goal" | "shot";
  /** The start and the goal. */
  readonly puzzle: Puzzle;
  /** Those that the user has made. A replay shows them, and the other tracks go on from them. */
  readonly moves: string;
  readonly metric: Metric;
  readonly tracks: Readonly<Partial<Record<TrackTab, Track>>>;
  readonly findings?: Findings;
  readonly picture?: Picture;
  readonly shot?: Shot;
}

export function stateOf(puzzle: Puzzle): State {
  return { tab: "edit", editing: "tiles", puzzle, moves: "", metric: "single", tracks: {} };
}

export function withMoves(state: State, moves: string): State {
  return { ...state, moves, tracks: {}, findings: undefined };
}

/** A change to the puzzle's own tiles or goal. The moves belong to the tiles. */
export function edited(state: State, puzzle: Puzzle): State {
  return { ...withMoves(state, puzzle.tiles === state.puzzle.tiles ? state.moves : ""), puzzle };
}

/** Another puzzle altogether, to which a screenshot and its tiles no longer belong. */
export function replaced(state: State, puzzle: Puzzle): State {
  const picture = state.picture?.isCut ? undefined : state.picture;
  return { ...stateOf(puzzle), metric: state.metric, picture };
}

export function emptied(state: State, puzzle: Puzzle): State {
  return replaced(state, { ...puzzle, tiles: puzzle.tiles.map(() => 0) });
}

export function withTrack(state: State, tab: TrackTab, track: Track | undefined): State {
  return { ...state, tracks: { ...state.tracks, [tab]: track } };
}

/** The board as the user's own moves have left it. */
export function positionOf({ puzzle, moves }: State): Position {
  return after(puzzle, moves);
}

/** Equal for states whose tracks would be the same. */
export function questionOf({ puzzle, moves, metric }: State): string {
  return JSON.stringify([puzzle, moves, metric]);
}
