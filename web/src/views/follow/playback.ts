/** Following a track: play, pause, step, scrub, and tap. */

import type { Direction } from "taquin";
import { playOn } from "../../actions/game";
import { pushTile, seek, stepBy } from "../../actions/tracks";
import { after } from "../../state/moves";
import { isSolved } from "../../state/puzzle";
import { comingSteps, movesShown, routeOf, type Route } from "../../state/route";
import { pictureOf, type State, type TrackTab } from "../../state/state";
import { act, current, refresh } from "../../store";
import { failureOf, isWorking } from "../../work/search";
import { setSlideTime, showBoard } from "../board-view";
import { arrowKey, create, element, flash, onClick, setEnabled, setText } from "../dom";
import { stepCard } from "../step-card";

/** The time of a step at normal speed. */
const STEP_MILLISECONDS = 700;
const LONGEST_SLIDE_MILLISECONDS = 280;
/** A tile glides for this part of a step, and then rests. */
const SLIDE_SHARE = 0.8;
const FRAME_MILLISECONDS = 17;
const STEPS_SHOWN = 3;

const scrub = element<HTMLInputElement>("scrub");
let playing: { name: Route["name"]; timer: number } | undefined;

/** Playback ends with any change that the user makes, and with its track. */
export function pauseUnlessFollowing(state: State, isAmended: boolean): void {
  if (playing && (!isAmended || routeOf(state)?.name !== playing.name)) pause();
}

export function showPlayback(state: State, tab: TrackTab): void {
  const [route, coming] = [routeOf(state), comingSteps(state, STEPS_SHOWN)];
  const { stops = [0], step = 0 } = route ?? {};
  const last = stops.length - 1;
  const position = coming[0]?.position ?? after(state.puzzle, movesShown(state));
  if (!playing) setSlideTime(LONGEST_SLIDE_MILLISECONDS);
  showBoard(state, position, coming[0]?.step);

  const cards = coming.map(({ step, position }) => stepCard(step, position, pictureOf(state)));
  if (cards.length === 0) cards.push(closingCard(tab, route, isSolved(position)));
  const steps = element("steps");
  // A screen reader cannot keep up with playback, and should not hear a step twice.
  steps.ariaLive = playing ? "off" : "polite";
  if (steps.textContent !== cards.map((card) => card.textContent).join("")) {
    steps.replaceChildren(...cards);
  }
  Object.assign(scrub, { max: last, value: step, disabled: last === 0 });
  const countsSlides = tab === "solve" && state.metric === "multi";
  const place = countsSlides ? `Slide ${step} of ${last}` : `Move ${stops[step]} of ${stops[last]}`;
  setText("place", last > 0 ? place : "");
  scrub.ariaValueText = place;
  for (const id of ["to-start", "back"]) setEnabled(id, step > 0);
  setEnabled("next", step < last);
  setEnabled("toggle", last > 0);
  element("toggle-icon").setAttribute("href", playing ? "#i-pause" : "#i-play");
  element("toggle").ariaLabel = playing ? "Pause" : "Play the moves";
}

function closingCard(tab: TrackTab, route: Route | undefined, isDone: boolean): HTMLElement {
  if (route && isDone) return create("div", "step done", "Solved!");
  const stopped = failureOf(tab) ? "There are no steps." : "No moves were found.";
  const waiting = isWorking(tab) ? "Working it out…" : stopped;
  const ended = route?.track.moves.length
    ? "That was the last move."
    : "Play, or paste a solve or a slidysim link below.";
  return create("div", "step idle", route ? ended : waiting);
}

/** Returns whether the key meant something. */
export function pressInPlayback(event: KeyboardEvent): boolean {
  const direction = arrowKey(event);
  if (direction === "left" || direction === "right") byHand(stepBy, direction === "left" ? -1 : 1);
  else if (event.key === " " && !(event.target as Element).matches("button, summary, input")) {
    toggle();
  } else return false;
  return true;
}

/** A tile of the next step slides. Any other points to that step. */
export function strokeInPlayback(cell: number, swipe?: Direction): void {
  const step = comingSteps(current(), 1)[0]?.step;
  if (step?.cells.includes(cell) && (swipe ?? step.direction) === step.direction)
    byHand(pushTile, cell);
  else flash(element("steps"));
}

export function byHand(action: typeof seek, amount: number): void {
  pause();
  act(action, amount);
}

function pause(): void {
  clearTimeout(playing?.timer);
  playing = undefined;
}

function toggle(): void {
  const route = routeOf(current());
  if (playing || !route?.track.moves.length) pause();
  else {
    if (route.track.place === route.track.moves.length) act(seek, 0);
    playing = { name: route.name, timer: setTimeout(tick, LONGEST_SLIDE_MILLISECONDS) };
  }
  refresh();
}

function tick(): void {
  const route = routeOf(current());
  if (!route) return;
  const { name, track, stops, step } = route;
  const time = STEP_MILLISECONDS / Number(element<HTMLSelectElement>("speed").value);
  const steps = Math.ceil(FRAME_MILLISECONDS / time);
  const place = stops[step + steps] ?? track.moves.length;
  setSlideTime(Math.min(SLIDE_SHARE * time, LONGEST_SLIDE_MILLISECONDS));
  playing =
    place < track.moves.length ? { name, timer: setTimeout(tick, steps * time) } : undefined;
  act(seek, place);
}

onClick("toggle", toggle);
onClick("to-start", () => byHand(seek, 0));
onClick("back", () => byHand(stepBy, -1));
onClick("next", () => byHand(stepBy, 1));
scrub.oninput = (): void => byHand(seek, routeOf(current())?.stops[scrub.valueAsNumber] ?? 0);
onClick("play-on", () => act(playOn));
