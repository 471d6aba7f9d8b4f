/** The user's own moves, and going from tab to tab. */

import { amend, change, replace, type Change } from "../state/change";
import { movesOfStep, type Step } from "../state/moves";
import { movesShown } from "../state/route";
import { withMoves, type State, type Tab } from "../state/state";
import { verdictOf } from "../state/verdict";

/** Moves are shown only for a puzzle that can be solved, and not behind an image that is unread. */
export function canOpen({ draft, puzzle }: State, tab: Tab): boolean {
  return !draft && (tab === "edit" || verdictOf(puzzle).kind === "sound");
}

export function openTab(state: State, tab: Tab): Change {
  return amend(canOpen(state, tab) ? { ...state, tab, editing: "tiles" } : state);
}

export function slide(state: State, step: Step): Change {
  return change(withMoves(state, [...state.moves, ...movesOfStep(step)]));
}

export function takeBackMove(state: State): Change {
  return change(withMoves(state, state.moves.slice(0, -1)));
}

export function restart(state: State): Change {
  return replace(withMoves(state, []));
}

/** The moves up to the board on show become the user's own. */
export function playOn(state: State): Change {
  return replace({ ...withMoves(state, movesShown(state)), tab: "play" });
}
