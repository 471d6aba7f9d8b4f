/** The parts of the "Replay" tab that are its own: a field for moves, and where they were lost. */

import { paste } from "../../actions/texts";
import { seek, showBestSolve, showBetterWay, showOwnSolve } from "../../actions/tracks";
import { after, textOf } from "../../state/moves";
import type { Detour, Review, State } from "../../state/state";
import { count } from "../../state/words";
import { act } from "../../store";
import { element, onClick, setText } from "../dom";
import { byHand } from "./playback";
import { listItem } from "./sections";

/** So many moves of a better way are spelled out. */
const MOST_LETTERS = 8;

let listed: Review | undefined;

export function showReview(state: State): void {
  const { review, moves, tracks } = state;
  const excess = review ? moves.length - review.best.length : 0;
  element("solves").hidden = element("losses").hidden = excess === 0;
  if (!review) return;
  setText("own-solve", `Yours: ${moves.length}`);
  setText("best-solve", `${review.isProven ? "Best" : "Best found"}: ${review.best.length}`);
  const isBest = tracks.better?.moves.length === review.best.length;
  element("own-solve").ariaPressed = String(!tracks.better);
  element("best-solve").ariaPressed = String(isBest);
  const unplaced = ` ${review.unplaced} of them are lost by the whole route, and not in one place.`;
  const how = review.detours.length > 0 ? " Tap a place to see the better way." : "";
  setText("lost", `${count(excess, "move")} lost.${review.unplaced > 0 ? unplaced : ""}${how}`);
  if (listed !== review)
    element("detours").replaceChildren(...review.detours.map((it) => itemOf(state, it)));
  listed = review;
}

function itemOf({ puzzle, moves }: State, detour: Detour): HTMLElement {
  const { start, end, wasted, way } = detour;
  const where = end === start + 1 ? `Move ${end}` : `Moves ${start + 1} to ${end}`;
  const most = puzzle.gaps > 1 ? MOST_LETTERS / 2 : MOST_LETTERS;
  const letters =
    textOf(after(puzzle, moves.slice(0, start)), way.slice(0, most)) +
    (way.length > most ? "…" : "");
  return listItem(
    `${where}: ${wasted} lost`,
    way.length > 0 ? `instead ${letters}` : "leave out",
    () => {
      act(showBetterWay, detour);
      byHand(seek, start);
    },
  );
}

onClick("own-solve", () => act(showOwnSolve));
onClick("best-solve", () => act(showBestSolve));
element("moves-form").onsubmit = (): boolean => {
  if (act(paste, element<HTMLTextAreaElement>("moves").value)) scrollTo(0, 0);
  return false;
};
