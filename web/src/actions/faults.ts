/** What keeps a puzzle from being solved, and the actions that would mend it. */

import type { Unsolvable } from "taquin";
import type { Message, Remedy } from "../state/change";
import { gapsIn, goalTitle, hasLikeTiles, isComplete, stockOf, without } from "../state/puzzle";
import type { State } from "../state/state";
import { verdictOf } from "../state/verdict";
import { count, sentence } from "../state/words";
import { confirmTiles, shuffleAtRandom, swapTiles } from "./boards";
import { goalRemedy } from "./goals";

const MOST_TILES_LISTED = 12;

export interface Fault extends Message {
  /** The cells of the start that it is about. */
  readonly cells?: readonly number[];
}

export function faultOf(state: State): Fault | undefined {
  const verdict = verdictOf(state.puzzle);
  if (verdict.kind === "sound") return undefined;
  if (verdict.kind === "unsolvable") return unsolvable(state, verdict.why);
  const fault = unfinished(state, verdict.cause);
  // The remedies act on the start, which the goal's editor does not show.
  return state.editing === "goal" ? { ...fault, remedies: [] } : fault;
}

function unfinished(state: State, cause = "the goal and the board have other tiles"): Fault {
  const { tiles, goal, goalName, gaps } = state.puzzle;
  const missing = without(stockOf(state.puzzle, "tiles"), tiles);
  if (gapsIn(goal) > gaps) {
    return { title: "The goal is not finished", text: `it has more than ${count(gaps, "gap")}` };
  } else if (isComplete(state.puzzle) && goalName === "custom") {
    const text = hasLikeTiles(goal) ? "the goal repeats tiles, so the board must too" : cause;
    const remedies = [{ label: "Shuffle the goal’s tiles", action: shuffleAtRandom }];
    return { title: "The goal and the board differ", text, remedies };
  } else if (missing.length === 0) return { title: "This is no board yet", text: cause };
  const more = missing.length - MOST_TILES_LISTED;
  const names = missing.slice(0, MOST_TILES_LISTED).join(", ");
  return {
    title: `${count(missing.length, "tile")} to place${state.editing === "goal" ? " in the start" : ""}`,
    text: `missing: ${names}${more > 0 ? ` and ${more} more` : ""}`,
  };
}

/** A slip is the likeliest cause, and any remedy would then give moves for another board. */
function unsolvable(state: State, { reason, swap, otherGoals }: Unsolvable): Fault {
  const { puzzle, shot, editing, isChecked } = state;
  if (editing === "goal") {
    return {
      title: "The start cannot reach this goal",
      text: "check the goal here, and then the start",
    };
  }
  const title = `${shot ? "As read, this" : "This"} board cannot reach the goal ${goalTitle(puzzle)}`;
  if (!isChecked) {
    const text = `first compare each ${shot ? "label" : "tile"} with your puzzle, and tap any that is wrong`;
    return { title, text, remedies: [{ label: "They are all right", action: confirmTiles }] };
  }
  const remedies: Remedy[] = puzzle.goalName === "pictured" ? [] : otherGoals.map(goalRemedy);
  const advice = remedies.length > 0 ? ["your puzzle may have another goal"] : [];
  const cells = swap?.map((tile) => puzzle.tiles.indexOf(tile)) as [number, number] | undefined;
  if (swap && cells) {
    const pair = `${swap[0]} and ${swap[1]}`;
    advice.push(`to reach this goal, lift out ${pair} and swap them on your real puzzle too`);
    remedies.push({ label: `I have swapped ${pair}`, action: (now) => swapTiles(now, ...cells) });
  }
  return { title, text: [...advice, reason].map(sentence).join(" "), remedies, cells };
}
