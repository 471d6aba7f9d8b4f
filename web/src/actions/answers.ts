/** What the solver is asked, and what its answers do. One that comes too late does nothing. */

import type * as taquin from "taquin";
import { amend, type Change } from "../state/change";
import { after, textOf, type Moves } from "../state/moves";
import { boardOf, goalOf, isShaped, isSolved, type Puzzle } from "../state/puzzle";
import { readMoves } from "../state/reading";
import { measure } from "../state/route";
import { leadOf, positionOf, questionOf } from "../state/state";
import type { Findings, Section, State, TrackTab } from "../state/state";
import { count } from "../state/words";
import { withTrack } from "./tracks";

export interface Ask {
  readonly tab: TrackTab;
  readonly question: string;
  /** The moves of the track that have been made, after which a search begins. */
  readonly made: Moves;
  readonly puzzle: Puzzle;
  readonly board: taquin.Board;
  readonly goal: taquin.BoardOptions["goal"];
  /** The user's own, for a review. */
  readonly moves: string;
  /** Whether a review can have them: they are rows and columns. */
  readonly phases: boolean;
}

export function askOf(state: State, tab: TrackTab): Ask {
  const track = tab === "solve" ? state.tracks.solve : undefined;
  // At the goal, only the whole way can still be bettered.
  const made = track && track.place < track.moves.length ? track.moves.slice(0, track.place) : [];
  const puzzle = after(state.puzzle, [...leadOf(state, tab), ...made]);
  const [board, goal, moves] = [boardOf(puzzle), goalOf(puzzle), textOf(state.puzzle, state.moves)];
  return {
    tab,
    question: questionOf(state, tab),
    made,
    puzzle,
    board,
    goal,
    moves,
    phases: !isShaped(puzzle),
  };
}

export function lacksAnswer(state: State, tab: TrackTab): boolean {
  if (tab !== "replay") return !state.tracks[tab];
  return !state.review && state.moves.length > 0 && isSolved(positionOf(state));
}

export function isCurrent(state: State, { tab, question }: Ask): boolean {
  return questionOf(state, tab) === question;
}

export function hearProgress(state: State, ask: Ask, news: taquin.Progress): Change {
  if (!isCurrent(state, ask)) return amend(state);
  const moves = [...ask.made, ...readMoves(ask.puzzle, news.moves)];
  const known: Findings = state.findings ?? { best: moves, lowerBound: 0 };
  const best = measure(state, moves) < measure(state, known.best) ? moves : known.best;
  const [made, isProven] = [ask.made.length, news.length === news.lowerBound];
  const findings =
    made > 0
      ? { ...known, best, onward: { moves, made, isProven } }
      : { ...known, best, lowerBound: Math.max(news.lowerBound, known.lowerBound) };
  const next = { ...state, findings };
  return isProven ? revealSolution(next) : amend(next);
}

/** Shows the steps of the best solution so far, unless there are steps on show. */
export function revealSolution(state: State): Change {
  const { findings, tracks } = state;
  const track = tracks.solve ?? (findings && { moves: findings.best, place: 0 });
  return amend(withTrack(state, "solve", track));
}

export function hearLesson(state: State, ask: Ask, lesson: taquin.Solution): Change {
  if (!isCurrent(state, ask) || state.tracks.learn) return amend(state);
  let end = 0;
  const sections = (lesson.stages ?? [])
    .filter((stage) => stage.moves !== "")
    .map(({ title, reason, moves: { length } }) => ({
      title,
      note: reason,
      brief: count(length, "move"),
      end: (end += length),
    }));
  const moves = readMoves(ask.puzzle, lesson.moves);
  return amend(withTrack(state, "learn", { moves, place: 0, sections }));
}

function sectionOf({ title, length, bestLength, lowerBound, last }: taquin.Phase): Section {
  const [made, isProven] = [count(length, "move"), bestLength === lowerBound];
  const better = isProven ? `best ${bestLength}` : `${bestLength} would do`;
  if (bestLength < length)
    return { title, note: `${made}, ${better}`, brief: `${made}, ${better}`, end: last };
  const note = `${made}, ${isProven ? "the fewest possible" : "none shorter found"}`;
  return { title, note, brief: made, end: last };
}

export function hearReview(state: State, ask: Ask, verdict: taquin.Review): Change {
  if (!isCurrent(state, ask)) return amend(state);
  const { puzzle, moves, tracks } = state;
  const detours = verdict.detours.map(({ first, last, wasted, replacement, replacesTo }) => {
    const way = readMoves(after(puzzle, moves.slice(0, first - 1)), replacement);
    return { start: first - 1, end: last, wasted, way, rejoins: replacesTo };
  });
  const { bestMoves, bestLength, lowerBound, unplaced, phases = [] } = verdict;
  const review = {
    best: readMoves(puzzle, bestMoves),
    isProven: bestLength === lowerBound,
    detours,
    unplaced,
  };
  const sections = phases.filter(({ length }) => length > 0).map(sectionOf);
  const track = { moves, place: tracks.replay?.place ?? 0, sections };
  return amend(withTrack({ ...state, review }, "replay", track));
}
