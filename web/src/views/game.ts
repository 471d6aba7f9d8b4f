/** The "Play" tab. */

import { hint, type Direction } from "taquin";
import { restart, slide, takeBackMove } from "../actions/game";
import { after, movesOfSlides, stepOfRun, stepsOf, stepsToward, textOf } from "../state/moves";
import type { Position, Step } from "../state/moves";
import { boardOf, goalOf, goalTitle, isSolved } from "../state/puzzle";
import { leadOf, pictureOf, positionOf, questionOf, type State } from "../state/state";
import { count } from "../state/words";
import { act, current, history, refresh, report } from "../store";
import { shuffle } from "../work/shuffle";
import { setSlideTime, showBoard } from "./board-view";
import { arrowKey, create, element, onClick, setEnabled, setText } from "./dom";
import { stepCard } from "./step-card";
import { goTo } from "./tabs";

const SLIDE_MILLISECONDS = 110;

let advice: { question: string; step: Step; note: string } | undefined;

/** The steps that a tap or a key may have meant, where there are several gaps. */
let choice: { question: string; steps: Step[] } | undefined;

export function showGame(state: State): void {
  const [position, { length }] = [positionOf(state), state.moves];
  const isDone = isSolved(position);
  const hinted = advice?.question === questionOf(state, "play") ? advice : undefined;
  setSlideTime(SLIDE_MILLISECONDS);
  showBoard(state, position, hinted?.step);
  setText("play-count", count(length, "move"));
  setText("play-goal", `Goal: ${goalTitle(position)}`);
  const offered = choice?.question === questionOf(state, "play") ? choice.steps : undefined;
  element("advice").replaceChildren(
    offered
      ? choiceCard(offered, position)
      : hinted
        ? stepCard(hinted.step, position, pictureOf(state), hinted.note)
        : isDone
          ? create("div", "step done", "Solved!")
          : create("div", "step idle", "Tap or swipe a tile to slide it."),
  );
  setEnabled("hint", !isDone);
  for (const id of ["take-back", "restart"]) setEnabled(id, length > 0);
  element("review").hidden = !isDone || length === 0;
}

/** Returns whether the key meant something. */
export function pressInGame(event: KeyboardEvent): boolean {
  const [direction, key, position] = [
    arrowKey(event),
    event.key.toLowerCase(),
    positionOf(current()),
  ];
  if (direction) make(stepsToward(position, direction));
  else if (key === "u" || key === "z") takeBack();
  else if (key === "h") advise();
  else return false;
  return true;
}

/** Only the tile under the finger moves, with any between it and its nearest gap. */
export function strokeInGame(cell: number, swipe?: Direction): void {
  const steps = stepsOf(positionOf(current()), cell).filter(
    (it) => !swipe || it.direction === swipe,
  );
  const fewest = Math.min(...steps.map(({ cells }) => cells.length));
  make(steps.filter(({ cells }) => cells.length === fewest));
}

/** Makes the one step, or asks which. */
function make(steps: Step[]): void {
  choice = steps.length > 1 ? { question: questionOf(current(), "play"), steps } : undefined;
  if (steps.length === 1) return void act(slide, steps[0] as Step);
  refresh();
  element("advice").querySelector("button")?.focus({ preventScroll: true });
}

function choiceCard(steps: Step[], { tiles }: Position): HTMLElement {
  const card = create("div", "step idle choice");
  for (const step of steps) {
    const button = create(
      "button",
      "inviting",
      `${tiles[step.cells.at(-1) ?? 0]} ${step.direction}`,
    );
    card.append(Object.assign(button, { onclick: (): void => make([step]) }));
  }
  return card;
}

/** Moves that came by a link or a reload go one by one. */
function takeBack(): void {
  const [state, before] = [current(), history.previous];
  if (state.moves.length === 0) return;
  const wasSlide = before?.puzzle === state.puzzle && before.moves.length < state.moves.length;
  if (!wasSlide) return void act(takeBackMove);
  history.undo();
  goTo("play");
}

function advise(): void {
  const state = current();
  const [position, searched] = [positionOf(state), after(state.puzzle, leadOf(state, "solve"))];
  const solution = state.findings && {
    board: boardOf(searched),
    moves: textOf(searched, state.findings.best),
  };
  try {
    const next = hint(boardOf(position), { goal: goalOf(position), solution });
    if (!next) return;
    const step = next.slides
      ? stepOfRun(movesOfSlides(next.slides, position.cols))
      : (stepsToward(position, next.direction)[0] as Step);
    choice = undefined;
    const note = `${next.optimal ? "" : "at most "}${count(next.length, "move")} to go`;
    advice = { question: questionOf(state, "play"), step, note };
    refresh();
  } catch (failure) {
    report("There is no hint", failure);
  }
}

onClick("hint", advise);
onClick("take-back", takeBack);
onClick("restart", () => act(restart));
onClick("new-game", () => shuffle());
onClick("review", () => goTo("replay"));
