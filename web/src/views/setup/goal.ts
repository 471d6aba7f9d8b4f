/** Choosing the goal, and its small picture. */

import { chooseGoal, clearGoal, closeGoal, copyStart, openGoal } from "../../actions/goals";
import {
  ANY,
  GOAL_TITLES,
  inRows,
  isComplete,
  markOf,
  WALL,
  type Puzzle,
} from "../../state/puzzle";
import { layoutOf, type State } from "../../state/state";
import { act } from "../../store";
import { dress } from "../board-view";
import { create, element, onClick, setEnabled } from "../dom";

/** Beyond this side, the small picture has no room for numbers. */
const LONGEST_SIDE_NUMBERED = 5;

const choice = element<HTMLSelectElement>("goal");
const options = Object.entries(GOAL_TITLES).map(([name, title]) => new Option(title, name));

export function showGoal(state: State): void {
  const { puzzle } = state;
  const isNumbered = Math.max(puzzle.rows, puzzle.cols) <= LONGEST_SIDE_NUMBERED;
  const cells = puzzle.goal.map((tile) => {
    const kind = tile === ANY ? "any" : tile === WALL ? "wall" : tile > 0 ? "filled" : "";
    const view = create("span", kind, tile > 0 && isNumbered ? String(tile) : "");
    dress(view, tile, layoutOf(state), puzzle.cols);
    return view;
  });
  const offered = options.filter(({ value }) => value !== "pictured" || state.picturedGoal);
  if (choice.length !== offered.length) choice.replaceChildren(...offered);
  choice.value = puzzle.goalName;
  element("goal-preview").replaceChildren(...cells);
  element("goal-preview").ariaLabel =
    `The goal: ${inRows(puzzle.goal.map(markOf), puzzle.cols).join("; ")}`;
  setEnabled("goal-from-board", isComplete(puzzle));
}

choice.onchange = (): void => void act(chooseGoal, choice.value as Puzzle["goalName"]);
for (const id of ["edit-goal", "see-finished"]) onClick(id, () => act(openGoal));
onClick("goal-done", () => act(closeGoal));
onClick("goal-any", () => act(clearGoal));
onClick("goal-from-board", () => act(copyStart));
