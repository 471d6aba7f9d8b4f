/** What keeps a puzzle from being solved, and what would mend it. */

import type { GoalName, Unsolvable } from "taquin";
import { count, element } from "./dom";
import { chooseGoal, GOAL_NAMES } from "./goal";
import { change, current } from "./history";
import type { Message, Remedy } from "./notice";
import { hasLikeTiles, isComplete, stockOf, swapped, without } from "./puzzle";
import { shuffle } from "./shuffle";
import { edited, type State } from "./state";
import { verdictOf } from "./verdict";

const MOST_TILES_LISTED = 12;

export interface Fault extends Message {
  /** The cells of the start that it is about. */
  cells?: number[];
}

export function faultOf(state: State): Fault | undefined {
  const verdict = verdictOf(state.puzzle);
  if (state.shot?.failure) return { title: "", text: state.shot.failure };
  if (state.editing === "shot" || verdict.kind === "sound") return undefined;
  return verdict.kind === "unsolvable"
    ? unsolvable(state, verdict.why)
    : unfinished(state, verdict.cause);
}

function remedy(label: string, mend: () => unknown): Remedy {
  const act = (): void => {
    mend();
    element("solve").focus({ preventScroll: true });
  };
  return { label, act };
}

function unfinished({ puzzle }: State, cause = "the goal and the board have other tiles"): Fault {
  const { tiles, goal, goalName } = puzzle;
  const missing = without(stockOf(goal), tiles);
  if (goal.filter((tile) => tile === 0).length > 1) {
    return { title: "The goal is not finished", text: "it has more than one gap" };
  } else if (isComplete(tiles) && goalName === "custom") {
    const text = hasLikeTiles(goal) ? "the goal repeats tiles, so the board must too" : cause;
    const remedies = [remedy("Shuffle the goal’s tiles", shuffle)];
    return { title: "The goal and the board differ", text, remedies };
  } else if (missing.length === 0) return { title: "This is no board yet", text: cause };
  const more = missing.length - MOST_TILES_LISTED;
  const names = missing.slice(0, MOST_TILES_LISTED).join(", ");
  return {
    title: `${count(missing.length, "tile")} to place`,
    text: `missing: ${names}${more > 0 ? ` and ${more} more` : ""}`,
  };
}

/** Another goal comes first: it is more often the cause than two tiles that were mixed up. */
function unsolvable(state: State, { reason, swap, otherGoals }: Unsolvable): Fault {
  const { puzzle, picture, shot } = state;
  const goals: GoalName[] = picture?.isCut ? [] : otherGoals;
  const remedies = goals.map((goal) =>
    remedy(`Use the goal “${GOAL_NAMES[goal]}”`, () => chooseGoal(goal)),
  );
  const cells = swap?.map((tile) => puzzle.tiles.indexOf(tile));
  if (swap && cells) {
    const tiles = swapped(puzzle.tiles, ...(cells as [number, number]));
    const mend = (): void => change(edited(current(), { ...puzzle, tiles }));
    remedies.push(remedy(`Swap ${swap[0]} and ${swap[1]}`, mend));
  }
  if (!shot) return { title: "This board cannot reach this goal", text: reason, remedies, cells };
  // A swap that merely makes it solvable would give moves for a board that the user does not have.
  return {
    title: "As read, this board cannot be solved",
    text: `first check each label, and tap any that is wrong. If all are right: ${reason}`,
    remedies: remedies.slice(0, goals.length),
  };
}
