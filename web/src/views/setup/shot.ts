/** What to check in the reading of a screenshot, and how to better it. */

import { adjust } from "../../actions/shots";
import type { State } from "../../state/state";
import { count } from "../../state/words";
import { act, current } from "../../store";
import { takeFinished } from "../../work/shot-reading";
import { element, onClick, onFileChosen, setText } from "../dom";
import { showImage } from "../picture";

export function showShot({ shot }: State): void {
  showImage("cut", shot?.cut);
  element("shot-help").hidden = element("shot-tools").hidden = !shot;
  if (!shot) return;
  const { length } = shot.doubtful;
  const what = shot.isPicture ? "where each piece belongs" : "what was read";
  const how = length > 0 ? `Check the ${count(length, "marked cell")}.` : "Tap one to correct it.";
  setText("shot-help", `The labels say ${what}. ${how}`);
  element("see-finished").hidden = element("choose-finished").hidden = !shot.isPicture;
  setText("choose-finished", `${shot.finished ? "Change" : "Add"} the finished picture`);
}

onClick("adjust", () => act(adjust));
onFileChosen("choose-finished", (file) => {
  const frame = current().draft ?? current().shot;
  return frame && takeFinished(frame, file);
});
