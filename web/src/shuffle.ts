/** New boards, of the chosen size and difficulty. */

import { generate, type Level } from "taquin";
import { count, element, onClick } from "./dom";
import { Engine } from "./engine";
import { change, current, replace } from "./history";
import { notify, notifyAll, notifyFailure } from "./notice";
import { isComplete, LONGEST_SIDE, type Puzzle } from "./puzzle";
import { bequeathed, inheritedGoal, lostGoal, readPuzzle, resized } from "./reading";
import { emptied, questionOf, replaced } from "./state";

const DEAL_SECONDS = 10;
/** By cells: on these small boards, every full goal has boards this far away and few have farther. */
const FARTHEST: Record<number, number> = { 4: 6, 6: 21, 8: 35, 9: 30 };

const engine = new Engine();
const [rowsChoice, colsChoice, difficulty] = ["rows", "cols", "difficulty"].map(
  element<HTMLSelectElement>,
) as [HTMLSelectElement, HTMLSelectElement, HTMLSelectElement];

export function fillWithSides(choice: HTMLSelectElement, least: number, most: number): void {
  for (let side = least; side <= most; side++) choice.append(new Option(String(side)));
}

export function showSize({ rows, cols }: Puzzle): void {
  rowsChoice.value = String(rows);
  colsChoice.value = String(cols);
}

export async function shuffle(size?: [number, number]): Promise<void> {
  const old = bequeathed(current());
  const [rows, cols] = size ?? [old.rows, old.cols];
  const goal = inheritedGoal(old, rows, cols);
  const question = questionOf(current());
  const wanted = Math.min(rows, cols) > 1 ? Number(difficulty.value) : 0;
  const distance = Math.min(wanted, FARTHEST[rows * cols] ?? wanted);
  engine.stop();
  try {
    let board = generate([rows, cols], { goal });
    if (wanted > 0) {
      element("shuffle").ariaBusy = element("new-game").ariaBusy = "true";
      const options = { goal, distance, timeLimit: DEAL_SECONDS };
      [{ board }] = (await engine.call("levels", [[rows, cols], 1, options])) as [Level];
    }
    // What the user did meanwhile wins.
    if (question !== questionOf(current())) return;
    const puzzle = readPuzzle(board, { goal });
    replace({ ...replaced(current(), puzzle), tab: current().tab });
    const fewer = `this one needs ${count(distance, "move")}, about the most that a ${rows}x${cols} can`;
    notifyAll([...lostGoal(old, puzzle), ...(distance < wanted ? [fewer] : [])]);
  } catch (failure) {
    showSize(current().puzzle);
    if (wanted === 0) notifyFailure("No board was made", failure);
    else notify("No board was made", `${(failure as Error).message}; try an easier difficulty`);
  } finally {
    element("shuffle").ariaBusy = element("new-game").ariaBusy = null;
  }
}

/** Someone who is typing a board wants an empty one, and someone with a screenshot its grid. */
function resize(rows: number, cols: number): void {
  const old = current();
  if (old.shot) {
    change({ ...old, editing: "shot", shot: { ...old.shot, size: [rows, cols] } });
    return scrollTo(0, 0);
  }
  if (isComplete(old.puzzle.tiles)) return void shuffle([rows, cols]);
  const puzzle = resized(bequeathed(old), rows, cols);
  replace(emptied(old, puzzle));
  notifyAll(lostGoal(bequeathed(old), puzzle));
}

for (const choice of [rowsChoice, colsChoice]) {
  fillWithSides(choice, 1, LONGEST_SIDE);
  choice.onchange = (): void => resize(Number(rowsChoice.value), Number(colsChoice.value));
}
onClick("shuffle", () => shuffle());
