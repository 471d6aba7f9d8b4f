/** What is said of a track: its length, how good it is, and its stages or phases. */

import type { Metric } from "taquin";
import { capitalised, count, create, element, onClick, sentence, setText } from "./dom";
import { change, current, replace } from "./history";
import { seek } from "./playback";
import { isWorking, keepSearching, replacedMoves, stop } from "./search";
import { runsOf } from "./slides";
import { withMoves, withTrack } from "./state";
import type { Section, State, Track, TrackTab } from "./state";

const metricChoice = element<HTMLSelectElement>("metric");
let listed: readonly Section[] | undefined;

function lengthOf(moves: string, metric: Metric): string {
  return metric === "multi" ? count(runsOf(moves).length, "slide") : count(moves.length, "move");
}

export function showResult(state: State, tab: TrackTab): void {
  const track = state.tracks[tab];
  const isBusy = isWorking(tab);
  const length = track && lengthOf(track.moves, tab === "solve" ? state.metric : "single");
  setText("length", length ?? (isBusy ? "Searching…" : "No solution yet"));
  setText("letters", track?.moves ?? "");
  element("follow").classList.toggle("is-searching", isBusy);
  element("after-moves").hidden = state.moves === "";
  setText("after-count", `This goes on from your ${count(state.moves.length, "move")}.`);
  showSections(track);
  if (tab === "solve") showSearch(state, isBusy);
  else if (tab === "learn") showVerdict(track?.moves ? count(listed?.length ?? 0, "stage") : "");
  else showVerdict(track?.summary ?? "", track?.summary === "shortest possible");
}

function showVerdict(text: string, isGood = false): void {
  setText("verdict", text);
  element("verdict").classList.toggle("good", isGood);
}

function showSearch({ findings, tracks, metric }: State, isRunning: boolean): void {
  const isProven = findings !== undefined && findings.length === findings.lowerBound;
  const lengths = [tracks.solve, findings].map((each) => each && lengthOf(each.moves, metric));
  const isBehind = findings !== undefined && lengths[0] !== lengths[1];
  const bound = findings ? `at least ${findings.lowerBound.toLocaleString("en")} needed` : "";
  showVerdict(isProven && !isBehind ? "shortest possible" : bound, isProven && !isBehind);
  element("stop").hidden = !isRunning;
  element("keep-searching").hidden = isRunning || isProven;
  element("shorter").hidden = !isBehind;
  setText("shorter", `Switch to ${lengths[1]}`);
  const formerMoves = replacedMoves();
  const former = formerMoves && lengthOf(formerMoves, metric);
  const news = former && former !== lengths[0] ? `Shortened from ${former}.` : "";
  const ended = isProven ? "Make each move on your own puzzle." : "A shorter one may exist.";
  const stand = isRunning && !isProven ? "Looking for a shorter one…" : ended;
  setText("news", isBehind || !findings ? "" : news || stand);
  metricChoice.value = metric;
}

function showSections(track: Track | undefined): void {
  const [list, sections = []] = [element("sections"), track?.sections];
  if (listed !== track?.sections) {
    listed = track?.sections;
    list.replaceChildren(...sections.map((it, at) => itemOf(it, sections[at - 1]?.end ?? 0)));
  }
  const coming = sections.findIndex(({ end }) => end > (track?.place ?? 0));
  const now = coming < 0 ? sections.length - 1 : coming;
  [...list.children].forEach((item, at) => (item.ariaCurrent = at === now ? "step" : null));
  element("section").hidden = list.hidden = sections.length === 0;
  setText("section-title", `${now + 1}. ${capitalised(sections[now]?.title ?? "")}`);
  setText("section-note", sentence(sections[now]?.note ?? ""));
}

function itemOf({ title, brief }: Section, start: number): HTMLElement {
  const [item, button] = [create("li", ""), create("button", "")];
  button.append(create("span", "", capitalised(title)), create("small", "", brief));
  button.onclick = (): void => seek(start);
  item.append(button);
  return item;
}

onClick("stop", stop);
onClick("keep-searching", keepSearching);
onClick("shorter", () => {
  const { findings } = current();
  if (findings) change(withTrack(current(), "solve", { moves: findings.moves, place: 0 }));
});
onClick("from-start", () => replace(withMoves(current(), "")));
metricChoice.onchange = (): void => {
  const metric = metricChoice.value as Metric;
  change(withTrack({ ...current(), metric, findings: undefined }, "solve", undefined));
};
