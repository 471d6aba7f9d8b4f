/** Finds the track that a tab lacks. A search goes on, whatever the tab, until its question changes. */

import type { Phase, Progress, Solution } from "taquin";
import { count } from "./dom";
import { Engine } from "./engine";
import { amend, current } from "./history";
import { notifyFailure } from "./notice";
import { boardOf, goalOf, isSolved } from "./puzzle";
import { positionOf, questionOf, withTrack } from "./state";
import type { Section, State, Tab, TrackTab } from "./state";

const FIRST_SECONDS = 12;
/** Up to this many cells a proof is nearly always in reach, and is worth a longer wait. */
const MOST_PROVABLE_CELLS = 16;
const PROOF_SECONDS = 40;
/** A search begins anew, so it needs much more time than the last to get further. */
const LONGER = 3;
const REVIEW_SECONDS = 4;

const [searcher, coach] = [new Engine(), new Engine()];
let question = "";
/** For this question. */
const asked = new Set<TrackTab>();
let seconds = 0;
let isRunning = false;
/** The tab that the coach is working for. */
let coached: TrackTab | undefined;
/** Of the solution that was shown before a shorter one took its place. */
let formerMoves: string | undefined;
let isFollowing = (): boolean => false;

export function isWorking(tab: Tab): boolean {
  return tab === "solve" ? isRunning : tab === coached;
}

export function replacedMoves(): string | undefined {
  return formerMoves;
}

/** `test` tells whether the solution is being played, so that it must not be replaced. */
export function whenFollowing(test: () => boolean): void {
  isFollowing = test;
}

export function pursue(state: State): void {
  if (question !== questionOf(state)) {
    for (const engine of [searcher, coach]) engine.stop();
    [question, seconds, isRunning, formerMoves] = [questionOf(state), 0, false, undefined];
    coached = undefined;
    asked.clear();
  }
  void searcher.prepare();
  const { tab } = state;
  if (tab === "edit" || tab === "play") return;
  const track = state.tracks[tab];
  // A replay's moves are shown before their verdict has come.
  if (track && (tab !== "replay" || track.summary !== undefined)) return void asked.delete(tab);
  if (asked.has(tab)) return;
  // The coach drops one call for the next.
  if (tab !== "solve" && coached) asked.delete(coached);
  asked.add(tab);
  void run(tab, state);
}

async function run(tab: TrackTab, state: State): Promise<void> {
  if (tab !== "solve") coached = tab;
  try {
    await { solve: search, learn: teach, replay: review }[tab](state);
  } catch (failure) {
    notifyFailure("The solver failed", failure);
  }
  if (questionOf(state) !== question) return;
  if (tab === "solve") isRunning = false;
  else if (coached === tab) coached = undefined;
  amend(current());
}

export function stop(): void {
  searcher.stop();
  isRunning = false;
  amend(current());
}

export function keepSearching(): void {
  void run("solve", current());
  amend(current());
}

async function search(state: State): Promise<void> {
  const position = positionOf(state);
  const isProvable = position.tiles.length <= MOST_PROVABLE_CELLS;
  const first = isProvable ? PROOF_SECONDS : FIRST_SECONDS;
  seconds = seconds > 0 || state.findings ? LONGER * Math.max(seconds, first) : first;
  isRunning = true;
  const { metric } = state;
  const options = { goal: goalOf(position), metric, optimal: isProvable, timeLimit: seconds };
  hear((await searcher.call("solve", [boardOf(position), options], hear)) as Solution);
}

function hear(news: Progress): void {
  const state = current();
  const [known, track] = [state.findings, state.tracks.solve];
  const { moves, length } = known && known.length <= news.length ? known : news;
  const findings = { moves, length, lowerBound: Math.max(news.lowerBound, known?.lowerBound ?? 0) };
  const keepsTrack = track && (track.moves === moves || track.place > 0 || isFollowing());
  if (!keepsTrack) formerMoves = track?.moves;
  amend(withTrack({ ...state, findings }, "solve", keepsTrack ? track : { moves, place: 0 }));
}

async function teach(state: State): Promise<void> {
  const position = positionOf(state);
  const options = { goal: goalOf(position), method: "human" } as const;
  const { moves, stages = [] } = (await coach.call("solve", [
    boardOf(position),
    options,
  ])) as Solution;
  let end = 0;
  const sections = stages
    .filter((stage) => stage.moves !== "")
    .map(({ title, reason, moves }) => ({
      title,
      note: reason,
      brief: count(moves.length, "move"),
      end: (end += moves.length),
    }));
  amend(withTrack(current(), "learn", { moves, place: 0, sections }));
}

function sectionOf({ title, length, bestLength, lowerBound, last }: Phase): Section {
  const equal = bestLength === lowerBound ? ", the fewest possible" : "";
  const verdict = bestLength < length ? `, where ${bestLength} would do` : equal;
  const brief = count(length, "move") + (bestLength < length ? `, best ${bestLength}` : "");
  return { title, note: count(length, "move") + verdict, brief, end: last };
}

async function review(state: State): Promise<void> {
  const { puzzle, moves } = state;
  // The moves can be followed at once, and their verdict comes when it is ready.
  await Promise.resolve();
  if (questionOf(state) !== questionOf(current())) return;
  const isDone = moves !== "" && isSolved(positionOf(state));
  const summary = isDone ? undefined : moves && "not solved yet";
  const place = current().tracks.replay?.place ?? 0;
  amend(withTrack(current(), "replay", { moves, place, summary }));
  if (!isDone) return;
  const options = { goal: goalOf(puzzle), phases: true, timeLimit: REVIEW_SECONDS };
  const verdict = await coach.call("check", [boardOf(puzzle), moves, options]);
  if (!("excess" in verdict)) return;
  const { status, excess, bestLength, phases = [] } = verdict;
  const best = status === "optimal" ? "shortest possible" : "none shorter found";
  amend(
    withTrack(current(), "replay", {
      moves,
      place: current().tracks.replay?.place ?? 0,
      sections: phases.filter(({ length }) => length > 0).map(sectionOf),
      summary: excess > 0 ? `${bestLength} would do` : best,
    }),
  );
}
