/** What is said of a track: its length, its goal, and how good it is. */

import type { Metric } from "taquin";
import { chooseBeginning, chooseMetric, switchToShorter } from "../../actions/tracks";
import { after, lengthOf, textOf, type Moves } from "../../state/moves";
import { goalTitle, isSolved } from "../../state/puzzle";
import { proofOf, routeOf, shorterWay } from "../../state/route";
import { leadOf, positionOf, type State, type TrackTab } from "../../state/state";
import { count } from "../../state/words";
import { act, current } from "../../store";
import { failureOf, isWorking, keepSearching, stop } from "../../work/search";
import { element, onClick, setText } from "../dom";
import { showMessage } from "../notice";
import { showReview } from "./review";
import { showSections } from "./sections";

const metricChoice = element<HTMLSelectElement>("metric");

function lengthText({ tab, metric, puzzle }: State, moves: Moves): string {
  const countsSlides = tab === "solve" && metric === "multi";
  return countsSlides
    ? count(lengthOf(moves, puzzle.cols, metric), "slide")
    : count(moves.length, "move");
}

export function showResult(state: State, tab: TrackTab): void {
  const [track, isBusy, failure] = [routeOf(state)?.track, isWorking(tab), failureOf(tab)];
  const lacking = isBusy ? "Searching…" : tab === "learn" ? "No lesson" : "No solution yet";
  setText("length", track ? lengthText(state, track.moves) : lacking);
  setText("track-goal", `Goal: ${goalTitle(state.puzzle)}`);
  setText("letters", track ? textOf(after(state.puzzle, leadOf(state, tab)), track.moves) : "");
  element("follow").classList.toggle("is-searching", isBusy);
  showMessage("failure", failure ? { title: "", text: failure } : undefined);
  showBeginning(state);
  showSections(track);
  if (tab === "solve") showSearch(state, isBusy);
  else if (tab === "learn")
    showVerdict(track?.sections?.length ? count(track.sections.length, "stage") : "");
  else {
    showVerdict(...verdictOfReplay(state, isBusy));
    showReview(state);
  }
}

function showBeginning({ moves, isFromStart }: State): void {
  const made = `your ${count(moves.length, "move")}`;
  element("after-moves").hidden = moves.length === 0;
  setText(
    "after-count",
    isFromStart ? `This begins before ${made}.` : `This goes on from ${made}.`,
  );
  setText("from-start", isFromStart ? "From my moves" : "From the start");
}

function showVerdict(text: string, isGood = false): void {
  setText("verdict", text);
  element("verdict").classList.toggle("good", isGood);
}

function verdictOfReplay(state: State, isBusy: boolean): [string, boolean?] {
  const { review, moves, tracks } = state;
  if (isBusy) return ["reviewing…"];
  if (!review) return [moves.length > 0 && !isSolved(positionOf(state)) ? "not solved yet" : ""];
  if (review.best.length < (tracks.better?.moves ?? moves).length)
    return [`${review.best.length} would do`];
  return review.isProven ? ["shortest possible", true] : ["none shorter found"];
}

function showSearch(state: State, isRunning: boolean): void {
  const [{ findings, tracks }, proof, shorter] = [state, proofOf(state), shorterWay(state)];
  const bound = findings ? `at least ${findings.lowerBound.toLocaleString("en")} needed` : "";
  const proven = proof && { whole: "shortest possible", rest: "shortest from here" }[proof];
  showVerdict(proven ?? bound, proof !== undefined);
  element("stop").hidden = !isRunning;
  element("keep-searching").hidden = isRunning || proof !== undefined || shorter !== undefined;
  element("shorter").hidden = !shorter;
  setText("shorter", shorter ? `Switch to ${lengthText(state, shorter)}` : "");
  const found = findings && !tracks.solve ? `${lengthText(state, findings.best)} so far…` : "";
  const stand = isRunning ? "Looking for a shorter one…" : "A shorter one may exist.";
  const news = proof ? "Make each move on your own puzzle." : stand;
  setText("news", tracks.solve && !shorter ? news : found);
  metricChoice.value = state.metric;
}

onClick("stop", stop);
onClick("keep-searching", keepSearching);
onClick("shorter", () => act(switchToShorter));
onClick("from-start", () => act(chooseBeginning, !current().isFromStart));
metricChoice.onchange = (): void => void act(chooseMetric, metricChoice.value as Metric);
