/** Following a track: play, pause, step and scrub. */

import { setSlideTime, showBoard } from "./board-view";
import { arrowKey, create, element, onClick, setEnabled, setText } from "./dom";
import { amend, current, replace } from "./history";
import { isSolved } from "./puzzle";
import { isWorking, whenFollowing } from "./search";
import { after, runsOf, stepOfRun } from "./slides";
import { withMoves, withTrack, type State, type Track, type TrackTab } from "./state";
import { stepCard } from "./step-card";

/** The time of a step at normal speed. */
const STEP_MILLISECONDS = 700;
const LONGEST_SLIDE_MILLISECONDS = 280;
/** A tile glides for this part of a step, and then rests. */
const SLIDE_SHARE = 0.8;
const FRAME_MILLISECONDS = 17;
const STEPS_SHOWN = 3;

/** A track in steps. `stops` has the place before each step, and the end. */
interface Route {
  readonly tab: TrackTab;
  readonly track: Track;
  readonly stops: readonly number[];
  readonly step: number;
}

const scrub = element<HTMLInputElement>("scrub");
let playing: { tab: TrackTab; timer: number } | undefined;

function routeOf({ tab, tracks }: State): Route | undefined {
  if (tab === "edit" || tab === "play" || !tracks[tab]) return undefined;
  const track = tracks[tab];
  let end = 0;
  const ends = runsOf(track.moves).map((run) => (end += run.length));
  const places = new Set([0, ...ends, ...(track.sections ?? []).map(({ end }) => end)]);
  const stops = [...places].sort((a, b) => a - b);
  return { tab, track, stops, step: stops.findLastIndex((stop) => stop <= track.place) };
}

/** The user's own moves, and then those of the track up to a place. */
function movesTo(state: State, place: number, track?: Track): string {
  return (state.tab === "replay" ? "" : state.moves) + (track?.moves.slice(0, place) ?? "");
}

export function showPlayback(state: State, isAmended: boolean): void {
  const route = routeOf(state);
  if (!isAmended || route?.tab !== playing?.tab) pause();
  if (state.tab === "edit" || state.tab === "play") return;
  const { track, stops = [0], step = 0 } = route ?? {};
  const before = (index: number): ReturnType<typeof after> =>
    after(state.puzzle, movesTo(state, stops[index] ?? 0, track));
  const last = stops.length - 1;
  const coming = stops.slice(step + 1, step + 1 + STEPS_SHOWN).map((end, ahead) => {
    const position = before(step + ahead);
    const run = track?.moves.slice(stops[step + ahead], end) ?? "";
    return { position, step: stepOfRun(position, run) };
  });
  const position = coming[0]?.position ?? before(step);
  if (!playing) setSlideTime(LONGEST_SLIDE_MILLISECONDS);
  showBoard(state, position, coming[0]?.step);

  const cards = coming.map(({ step, position }) => stepCard(step, position, state.picture));
  if (cards.length === 0) cards.push(closingCard(state, track, isSolved(position)));
  const steps = element("steps");
  // A screen reader cannot keep up with playback, and should not hear a step twice.
  steps.ariaLive = playing ? "off" : "polite";
  if (steps.textContent !== cards.map((card) => card.textContent).join("")) {
    steps.replaceChildren(...cards);
  }
  Object.assign(scrub, { max: last, value: step, disabled: last === 0 });
  const countsSlides = state.tab === "solve" && state.metric === "multi";
  const place = countsSlides ? `Slide ${step} of ${last}` : `Move ${stops[step]} of ${stops[last]}`;
  setText("place", last > 0 ? place : "");
  scrub.ariaValueText = place;
  for (const id of ["to-start", "back"]) setEnabled(id, step > 0);
  setEnabled("next", step < last);
  setEnabled("toggle", last > 0);
  element("toggle-icon").setAttribute("href", playing ? "#i-pause" : "#i-play");
  element("toggle").ariaLabel = playing ? "Pause" : "Play the moves";
}

function closingCard({ tab }: State, track: Track | undefined, isDone: boolean): HTMLElement {
  if (track && isDone) return create("div", "step done", "Solved!");
  const waiting = isWorking(tab) ? "Working it out…" : "No moves were found.";
  const ended = track?.moves ? "That was the last move." : "Play, or paste a slidysim link.";
  return create("div", "step idle", track ? ended : waiting);
}

/** Returns whether the key meant something. */
export function pressInPlayback(event: KeyboardEvent): boolean {
  const direction = arrowKey(event);
  if (direction === "left" || direction === "right") stepBy(direction === "left" ? -1 : 1);
  else if (event.key === " " && !(event.target as Element).matches("button, summary, input")) {
    toggle();
  } else return false;
  return true;
}

export function seek(place: number): void {
  const route = routeOf(current());
  pause();
  if (route) amend(withTrack(current(), route.tab, { ...route.track, place }));
}

function stepBy(steps: number): void {
  const route = routeOf(current());
  if (route) seek(route.stops[route.step + steps] ?? route.track.place);
}

function pause(): void {
  clearTimeout(playing?.timer);
  playing = undefined;
}

function toggle(): void {
  const route = routeOf(current());
  if (playing || !route?.track.moves) pause();
  else {
    if (route.track.place === route.track.moves.length) seek(0);
    playing = { tab: route.tab, timer: setTimeout(tick, LONGEST_SLIDE_MILLISECONDS) };
  }
  amend(current());
}

function tick(): void {
  const route = routeOf(current());
  if (!route) return;
  const { tab, track, stops, step } = route;
  const time = STEP_MILLISECONDS / Number(element<HTMLSelectElement>("speed").value);
  const steps = Math.ceil(FRAME_MILLISECONDS / time);
  const place = stops[step + steps] ?? track.moves.length;
  setSlideTime(Math.min(SLIDE_SHARE * time, LONGEST_SLIDE_MILLISECONDS));
  playing = place < track.moves.length ? { tab, timer: setTimeout(tick, steps * time) } : undefined;
  amend(withTrack(current(), tab, { ...track, place }));
}

whenFollowing(() => playing?.tab === "solve");
onClick("toggle", toggle);
onClick("to-start", () => seek(0));
onClick("back", () => stepBy(-1));
onClick("next", () => stepBy(1));
scrub.oninput = (): void => seek(routeOf(current())?.stops[scrub.valueAsNumber] ?? 0);
onClick("play-on", () => {
  const [state, track] = [current(), routeOf(current())?.track];
  replace({ ...withMoves(state, movesTo(state, track?.place ?? 0, track)), tab: "play" });
});
