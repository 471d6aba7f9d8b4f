/** Shows the state, and gives each key and stroke to the screen on show. */

import type { Change } from "./state/change";
import { viewOf } from "./state/state";
import { begin, current, history } from "./store";
import { onStroke } from "./views/board-view";
import { element, onClick, setEnabled, setVariables } from "./views/dom";
import "./views/exchange";
import { pauseUnlessFollowing, pressInPlayback, showPlayback } from "./views/follow/playback";
import { strokeInPlayback } from "./views/follow/playback";
import { showResult } from "./views/follow/result";
import { pressInGame, showGame, strokeInGame } from "./views/game";
import { showNotice } from "./views/notice";
import { showPicture } from "./views/picture";
import { showDraft } from "./views/setup/draft";
import { pressInSetup } from "./views/setup/editor";
import { showSetup } from "./views/setup/setup";
import { showTabs } from "./views/tabs";
import { pursue } from "./work/search";
import { isReading } from "./work/shot-reading";
import { isShuffling } from "./work/shuffle";

function show({ state, kind, notice }: Change): void {
  const [{ tab, puzzle, draft }, { body }] = [state, document];
  if (body.dataset.view !== viewOf(state)) scrollTo(0, 0);
  body.dataset.view = viewOf(state);
  const digits = String(Math.max(...puzzle.goal, puzzle.tiles.length - 1)).length;
  setVariables(body, { rows: puzzle.rows, cols: puzzle.cols, digits });
  setEnabled("undo", history.canUndo);
  setEnabled("redo", history.canRedo);
  element("reading").hidden = !isReading();
  for (const id of ["shuffle", "new-game"]) element(id).ariaBusy = String(isShuffling());
  pursue(state);
  pauseUnlessFollowing(state, kind === "amend");
  showTabs(state);
  showPicture(state);
  if (draft) showDraft(state, draft);
  else if (tab === "edit") showSetup(state);
  else if (tab === "play") showGame(state);
  else {
    showPlayback(state, tab);
    showResult(state, tab);
  }
  if (notice || kind !== "amend") showNotice(notice);
}

/** Returns whether the key meant something. */
function press(event: KeyboardEvent): boolean {
  const [target, key, { tab, draft }] = [
    event.target as Element,
    event.key.toLowerCase(),
    current(),
  ];
  if (event.altKey || target.matches("textarea")) return false;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z" && !event.shiftKey) history.undo();
    else if (key === "z" || (key === "y" && event.ctrlKey)) history.redo();
    else return false;
    return true;
  }
  if (draft) return false;
  if (tab === "edit") return pressInSetup(event);
  if (target.matches("select")) return false;
  return tab === "play" ? pressInGame(event) : pressInPlayback(event);
}

onClick("undo", () => history.undo());
onClick("redo", () => history.redo());
onStroke((cell, swipe) =>
  (current().tab === "play" ? strokeInGame : strokeInPlayback)(cell, swipe),
);
document.onkeydown = (event): boolean => !press(event);
begin(show);
