/** Finds the track that a tab lacks. The work goes on, whatever the tab, until its question changes. */

import type { Progress, Review, Solution } from "taquin";
import { askOf, hearLesson, hearProgress, hearReview, isCurrent } from "../actions/answers";
import { lacksAnswer, revealSolution, type Ask } from "../actions/answers";
import { isShaped } from "../state/puzzle";
import type { State, TrackTab } from "../state/state";
import { causeOf } from "../state/words";
import { act, current, refresh } from "../store";
import { Engine } from "./engine";

/** On a plain board of up to this many cells a proof is nearly always in reach, and is worth a longer wait. */
const MOST_PROVABLE_CELLS = 16;
const SEARCH_SECONDS = { provable: 40, larger: 12 };
const REVIEW_SECONDS = { provable: 20, larger: 4 };
/** A search begins anew, so it needs much more time than the last to get further. */
const LONGER = 3;
/** The first solutions are soon bettered, and steps that are on show must stay. So they wait. */
const SETTLING_MILLISECONDS = 2000;

/** One question at a time, in a worker of its own. */
class Desk {
  readonly engine = new Engine();
  /** The last that was asked. It is not asked again unless the user says so. */
  ask: Ask | undefined;
  isBusy = false;
  failure: string | undefined;

  async run(ask: Ask, work: (ask: Ask) => Promise<void>): Promise<void> {
    [this.ask, this.isBusy, this.failure] = [ask, true, undefined];
    const failure = await work(ask).then(() => undefined, causeOf);
    if (this.ask !== ask) return;
    [this.isBusy, this.failure] = [false, failure];
    refresh();
  }

  clear(): void {
    this.engine.stop();
    [this.ask, this.isBusy, this.failure] = [undefined, false, undefined];
  }
}

const [searcher, coach] = [new Desk(), new Desk()];
/** Of the last search. */
let searched: { question: string; made: number; seconds: number } | undefined;

function deskOf(tab: TrackTab): Desk | undefined {
  return [searcher, coach].find(({ ask }) => ask?.tab === tab);
}

export function isWorking(tab: TrackTab): boolean {
  return deskOf(tab)?.isBusy ?? false;
}

/** Why the solver gave the tab no answer. */
export function failureOf(tab: TrackTab): string | undefined {
  return deskOf(tab)?.failure;
}

export function pursue(state: State): void {
  for (const desk of [searcher, coach]) {
    // Undo may bring back a state from before the answer, which is then asked for again.
    const isSettled =
      desk.ask && !desk.isBusy && !desk.failure && !lacksAnswer(state, desk.ask.tab);
    if (desk.ask && (isSettled || !isCurrent(state, desk.ask))) desk.clear();
  }
  void searcher.engine.prepare();
  const { tab } = state;
  if (tab === "edit" || tab === "play" || deskOf(tab) || !lacksAnswer(state, tab)) return;
  const [desk, work] =
    tab === "solve" ? [searcher, search] : [coach, { learn: teach, replay: review }[tab]];
  void desk.run(askOf(state, tab), work);
}

export function stop(): void {
  searcher.engine.stop();
  searcher.isBusy = false;
  act(revealSolution);
}

/** From where the user is in the solution. */
export function keepSearching(): void {
  void searcher.run(askOf(current(), "solve"), search);
  refresh();
}

function reachOf({ puzzle }: Ask): keyof typeof SEARCH_SECONDS {
  return puzzle.tiles.length <= MOST_PROVABLE_CELLS && !isShaped(puzzle) ? "provable" : "larger";
}

async function search(ask: Ask): Promise<void> {
  const [{ question, board, goal }, made] = [ask, ask.made.length];
  const before =
    current().findings && searched?.question === question && searched.made === made
      ? searched
      : undefined;
  const seconds = before ? LONGER * before.seconds : SEARCH_SECONDS[reachOf(ask)];
  searched = { question, made, seconds };
  const reveal = (): void => void (searcher.ask === ask && act(revealSolution));
  let timer: number | undefined;
  const hear = (news: Progress): void => {
    if (!current().tracks.solve) timer ??= setTimeout(reveal, SETTLING_MILLISECONDS);
    act(hearProgress, ask, news);
  };
  const { metric } = current();
  const options = { goal, metric, optimal: reachOf(ask) === "provable", timeLimit: seconds };
  try {
    hear((await searcher.engine.call("solve", [board, options], hear)) as Solution);
  } finally {
    reveal();
  }
}

async function teach(ask: Ask): Promise<void> {
  if (isShaped(ask.puzzle)) {
    throw new Error("there is no lesson for walls or several gaps, but Solve has the moves");
  }
  const lesson = await coach.engine.call("solve", [ask.board, { goal: ask.goal, method: "human" }]);
  act(hearLesson, ask, lesson as Solution);
}

async function review(ask: Ask): Promise<void> {
  const options = { goal: ask.goal, phases: ask.phases, timeLimit: REVIEW_SECONDS[reachOf(ask)] };
  act(
    hearReview,
    ask,
    (await coach.engine.call("check", [ask.board, ask.moves, options])) as Review,
  );
}
