/** The "Set up" tab. */

import { chooseDifficulty, difficultiesOf, isDealtOnResize, resize } from "../../actions/boards";
import { startFromMoves, typeAnew } from "../../actions/boards";
import { faultOf } from "../../actions/faults";
import { paste } from "../../actions/texts";
import { LONGEST_SIDE } from "../../state/puzzle";
import type { State } from "../../state/state";
import { count } from "../../state/words";
import { act, current } from "../../store";
import { shuffle } from "../../work/shuffle";
import { element, fillWithSides, onClick, setEnabled, setText } from "../dom";
import { showMessage } from "../notice";
import { goTo } from "../tabs";
import { focusCursor, showEditor } from "./editor";
import { showGoal } from "./goal";
import { showKeypad } from "./keypad";
import { showShot } from "./shot";

const [rowsChoice, colsChoice, difficultyChoice] = ["rows", "cols", "difficulty"].map(
  element<HTMLSelectElement>,
) as [HTMLSelectElement, HTMLSelectElement, HTMLSelectElement];

export function showSetup(state: State): void {
  const { editing, shot, moves } = state;
  const fault = faultOf(state);
  showMessage("fault", fault);
  showEditor(
    state,
    editing === "tiles" ? [...(shot?.doubtful ?? []), ...(fault?.cells ?? [])] : [],
  );
  showKeypad(state);
  showShuffle(state);
  showGoal(state);
  showShot(state);
  setEnabled("solve", !fault);
  element("played").hidden = moves.length === 0;
  setText("played-count", `This is the start. You have made ${count(moves.length, "move")}.`);
}

function showShuffle({ puzzle, difficulty }: State): void {
  rowsChoice.value = String(puzzle.rows);
  colsChoice.value = String(puzzle.cols);
  const distances = [0, ...difficultiesOf(puzzle)];
  if (distances.join() !== [...difficultyChoice.options].map(({ value }) => value).join()) {
    const optionOf = (it: number): HTMLOptionElement =>
      new Option(it ? count(it, "move") : "Random", String(it));
    difficultyChoice.replaceChildren(...distances.map(optionOf));
  }
  difficultyChoice.value = String(difficulty);
}

for (const choice of [rowsChoice, colsChoice]) {
  fillWithSides(choice, LONGEST_SIDE);
  choice.onchange = (): void => {
    const [rows, cols] = [Number(rowsChoice.value), Number(colsChoice.value)];
    if (isDealtOnResize(current())) void shuffle([rows, cols]);
    else act(resize, rows, cols);
  };
}
difficultyChoice.onchange = (): void => void act(chooseDifficulty, Number(difficultyChoice.value));
onClick("shuffle", () => shuffle());
onClick("solve", () => goTo("solve"));
onClick("type", () => act(typeAnew) && focusCursor());
onClick("start-here", () => act(startFromMoves));
element("paste-form").onsubmit = (): boolean => {
  if (act(paste, element<HTMLTextAreaElement>("paste").value)) scrollTo(0, 0);
  return false;
};
