/** Choosing and editing the goal. */

import { inspect, type GoalName } from "taquin";
import { amend, change, orRefuse, Refusal, replace } from "../state/change";
import type { Change, Message, Remedy } from "../state/change";
import {
  ANY,
  boardOf,
  goalTitle,
  hasSameWalls,
  isSame,
  isSameSize,
  WALL,
  type Puzzle,
} from "../state/puzzle";
import { attempt, puzzleOf, withStandardGoal } from "../state/reading";
import { withPuzzle, type State } from "../state/state";
import { setCells } from "./cells";

export function chooseGoal(state: State, goalName: Puzzle["goalName"]): Change {
  const { puzzle, ownGoal, picturedGoal } = state;
  if (goalName !== "custom" && goalName !== "pictured") {
    return change(withPuzzle(state, withStandardGoal(puzzle, goalName)));
  }
  const fits =
    ownGoal &&
    isSameSize(ownGoal, puzzle) &&
    ownGoal.gaps === puzzle.gaps &&
    hasSameWalls(ownGoal.goal, puzzle.tiles);
  const own = fits ? ownGoal.goal : undefined;
  const goal = goalName === "custom" ? own : picturedGoal;
  return goal ? change(withPuzzle(state, { ...puzzle, goal, goalName })) : openGoal(state);
}

export function goalRemedy(goalName: GoalName): Remedy {
  const label = `Use the goal ${goalTitle({ goalName })}`;
  return { label, action: (state) => chooseGoal(state, goalName) };
}

export function openGoal(state: State): Change {
  return replace({ ...state, editing: "goal", cursor: undefined });
}

export function closeGoal(state: State): Change {
  return amend({ ...state, editing: "tiles", cursor: undefined });
}

/** Back from the goal's editor is the same as "Done". */
export function carryGoal(left: State, reached: State): Change | undefined {
  const isClosing = left.editing === "goal" && reached.editing === "tiles";
  const isEdited = !isSame(left.puzzle.goal, reached.puzzle.goal);
  return isClosing && isEdited ? change(closeGoal(left).state) : undefined;
}

export function clearGoal(state: State): Change {
  const goal = state.puzzle.goal.map((tile) => (tile === WALL ? WALL : ANY));
  return change({ ...setCells(state, goal, []).state, cursor: { cell: 0 } });
}

export function copyStart(state: State): Change {
  return setCells(state, state.puzzle.tiles, []);
}

/** A goal's text may have `?` or like tiles, so it is read beside a board. */
export function pasteGoal(state: State, goal: string): Change {
  const title = "That is not a goal for this board";
  const { puzzle } = state;
  const size = [puzzle.rows, puzzle.cols] as const;
  const ordered = { ...puzzle, tiles: withStandardGoal(puzzle, "last").goal };
  const read = orRefuse(title, () =>
    puzzleOf(
      attempt(() => inspect(boardOf(puzzle), { goal })) ??
        attempt(() => inspect(goal, { goal, size })) ??
        inspect(boardOf(ordered), { goal }),
      "custom",
    ),
  );
  if (!isSameSize(read, puzzle)) throw new Refusal(title, `it is ${read.rows}x${read.cols}`);
  return setCells(state, read.goal, []);
}

export function lostGoal(old: Puzzle, next: Puzzle): Message | undefined {
  if (old.goalName !== "custom" || next.goalName === "custom") return undefined;
  const text = `your own goal does not fit this board, so the goal is now ${goalTitle(next)}`;
  return { title: "", text };
}

/** What to say of the goal of a board from outside, which came without one. */
export function goalNews(old: Puzzle, next: Puzzle): Message | undefined {
  if (next.goalName === "last") return lostGoal(old, next);
  const text = "this board came without a goal, so it has that of the board before";
  return { title: `The goal is still ${goalTitle(next)}`, text, remedies: [goalRemedy("last")] };
}
