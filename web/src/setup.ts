/** The "Set up" tab. */

import type { BoardError } from "taquin";
import { count, element, onClick, setEnabled, setText } from "./dom";
import { select, showEditor } from "./editor";
import { faultOf } from "./fault";
import { showGoal } from "./goal";
import { current, replace } from "./history";
import { showKeypad } from "./keypad";
import { notifyAll, notifyFailure, showMessage } from "./notice";
import { bequeathed, readText } from "./reading";
import { showSize } from "./shuffle";
import { edited, emptied, positionOf, type State } from "./state";
import { openTab } from "./tabs";

export function showSetup(state: State): void {
  const { editing, puzzle, shot, moves } = state;
  const fault = faultOf(state);
  const marked = shot?.doubtful.length ? shot.doubtful : (fault?.cells ?? []);
  showMessage("fault", fault);
  showEditor(state, editing === "tiles" ? marked : []);
  showKeypad(state);
  showSize(puzzle);
  showGoal(state);
  setEnabled("solve", !fault);
  element("played").hidden = moves === "";
  setText("played-count", `This is the start. You have made ${count(moves.length, "move")}.`);
}

export function loadText(text: string): void {
  try {
    const { state, notices } = readText(text, current());
    replace(state);
    scrollTo(0, 0);
    notifyAll(notices);
  } catch (failure) {
    const { message, option } = failure as BoardError;
    const where = option === "size" ? ". The size is set under Rows and Columns" : "";
    notifyFailure("That is not a board yet", message.replace(/$/m, where));
  }
}

onClick("solve", () => openTab("solve"));
onClick("type", () => {
  replace(emptied(current(), bequeathed(current())));
  select(0);
});
onClick("start-here", () => {
  const state = current();
  const picture = state.picture?.isCut ? undefined : state.picture;
  const puzzle = { ...state.puzzle, tiles: positionOf(state).tiles };
  replace({ ...edited(state, puzzle), shot: undefined, picture });
});
element("paste-form").onsubmit = (): boolean => {
  loadText(element<HTMLTextAreaElement>("paste").value);
  return false;
};
