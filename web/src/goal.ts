/** Choosing the goal, and its small picture. */

import type { GoalName } from "taquin";
import { dress, layoutOf } from "./board-view";
import { create, element, onClick, setEnabled } from "./dom";
import { amend, change, current } from "./history";
import { notify } from "./notice";
import { ANY, goalRows, isComplete } from "./puzzle";
import { standardGoal } from "./reading";
import { edited, type State } from "./state";

export const GOAL_NAMES = { last: "Gap last", first: "Gap first", snail: "Snail" };
/** Beyond this side, the small picture has no room for numbers. */
const LONGEST_SIDE_NUMBERED = 5;

const choice = element<HTMLSelectElement>("goal");

export function showGoal(state: State): void {
  const { puzzle } = state;
  const isNumbered = Math.max(puzzle.rows, puzzle.cols) <= LONGEST_SIDE_NUMBERED;
  const cells = puzzle.goal.map((tile) => {
    const kind = tile === ANY ? "any" : tile > 0 ? "filled" : "";
    const view = create("span", kind, tile > 0 && isNumbered ? String(tile) : "");
    dress(view, tile, layoutOf(state), puzzle.cols);
    return view;
  });
  choice.value = puzzle.goalName;
  element("goal-preview").replaceChildren(...cells);
  element("goal-preview").ariaLabel = `The goal: ${goalRows(puzzle).join("; ")}`;
  setEnabled("goal-from-board", isComplete(puzzle.tiles));
}

export function chooseGoal(goalName: GoalName): void {
  const { puzzle } = current();
  change(edited(current(), { ...puzzle, goalName, goal: standardGoal(puzzle, goalName) }));
}

function setGoal(goal: readonly number[]): State {
  return edited(current(), { ...current().puzzle, goal, goalName: "custom" });
}

export function editGoal(): void {
  amend({ ...current(), editing: "goal" });
  scrollTo(0, 0);
}

choice.onchange = (): void =>
  choice.value === "custom" ? editGoal() : chooseGoal(choice.value as GoalName);
onClick("edit-goal", editGoal);
onClick("goal-done", () => amend({ ...current(), editing: "tiles" }));
onClick("goal-any", () => change(setGoal(current().puzzle.goal.map(() => ANY))));
onClick("goal-from-board", () => {
  change({ ...setGoal(current().puzzle.tiles), editing: "tiles" });
  notify("This board is now the goal", "next, enter or shuffle the start");
});
