/** The "Play" tab. */

import { hint, type Direction } from "taquin";
import { cellAt, setSlideTime, showBoard } from "./board-view";
import { arrowKey, count, create, element, onClick, setEnabled, setText } from "./dom";
import { change, current, previous, replace, undo } from "./history";
import { notifyFailure } from "./notice";
import { boardOf, goalOf, isSolved } from "./puzzle";
import { shuffle } from "./shuffle";
import { lettersOf, stepOf, stepToward, type Step } from "./slides";
import { positionOf, questionOf, withMoves, type State } from "./state";
import { stepCard } from "./step-card";
import { openTab } from "./tabs";

const SLIDE_MILLISECONDS = 110;
/** A press that moves at least this many pixels is a swipe. */
const SWIPE_PIXELS = 18;

let advice: { question: string; step: Step; note: string } | undefined;

export function showGame(state: State): void {
  const position = positionOf(state);
  const isDone = isSolved(position);
  const hinted = advice?.question === questionOf(state) ? advice : undefined;
  setSlideTime(SLIDE_MILLISECONDS);
  showBoard(state, position, hinted?.step);
  setText("play-count", count(state.moves.length, "move"));
  element("advice").replaceChildren(
    hinted
      ? stepCard(hinted.step, position, state.picture, hinted.note)
      : isDone
        ? create("div", "step done", "Solved!")
        : create("div", "step idle", "Tap or swipe a tile to slide it."),
  );
  setEnabled("hint", !isDone);
  for (const id of ["take-back", "restart"]) setEnabled(id, state.moves !== "");
  element("review").hidden = !isDone || state.moves === "";
}

/** Returns whether the key meant something. */
export function pressInGame(event: KeyboardEvent): boolean {
  const [direction, key] = [arrowKey(event), event.key.toLowerCase()];
  if (direction) slide(stepToward(positionOf(current()), direction, 1));
  else if (key === "u" || key === "z") takeBack();
  else if (key === "h") advise();
  else return false;
  return true;
}

function slide(step: Step | undefined): void {
  if (step?.cells.length) change(withMoves(current(), current().moves + lettersOf(step)));
}

/** Moves that came by a link or a reload have no history, and go one by one. */
function takeBack(): void {
  const [state, before] = [current(), previous()];
  if (state.moves === "") return;
  const wasSlide = before?.puzzle === state.puzzle && before.moves.length < state.moves.length;
  if (!wasSlide) return change(withMoves(state, state.moves.slice(0, -1)));
  undo();
  openTab("play");
}

function advise(): void {
  const state = current();
  const position = positionOf(state);
  const board = boardOf(position);
  const solution = state.findings && { board, moves: state.findings.moves };
  try {
    const next = hint(board, { goal: goalOf(position), solution });
    if (!next) return;
    const note = `${next.optimal ? "" : "at most "}${count(next.length, "move")} to go`;
    advice = { question: questionOf(state), step: stepToward(position, next.direction, 1), note };
    showGame(state);
  } catch (failure) {
    notifyFailure("There is no hint", failure);
  }
}

/** Only the tile under the finger moves, with any between it and the gap. */
function release(start: PointerEvent, end: PointerEvent): void {
  const [x, y] = [end.clientX - start.clientX, end.clientY - start.clientY];
  const across: Direction = x > 0 ? "right" : "left";
  const swipe = Math.abs(x) > Math.abs(y) ? across : y > 0 ? "down" : "up";
  const position = positionOf(current());
  const step = stepOf(position, cellAt(board, start, position));
  if (Math.hypot(x, y) < SWIPE_PIXELS || step?.direction === swipe) slide(step);
}

const board = element("board");
board.onpointerdown = (start): void => {
  if (start.button !== 0 || current().tab !== "play") return;
  board.setPointerCapture(start.pointerId);
  board.onpointerup = board.onpointercancel = (end): void => {
    board.onpointerup = board.onpointercancel = null;
    if (end.type === "pointerup") release(start, end);
  };
};
onClick("hint", advise);
onClick("take-back", takeBack);
onClick("restart", () => replace(withMoves(current(), "")));
onClick("new-game", () => shuffle());
onClick("review", () => openTab("replay"));
