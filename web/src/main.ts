/** Shows the state, and joins the tabs, the keyboard, the clipboard and the address. */

import { generate } from "taquin";
import { element, onClick, setEnabled, setText, setVariables } from "./dom";
import { pressInGame, showGame } from "./game";
import { begin, canRedo, canUndo, current, redo, undo } from "./history";
import { isLink, linkTo } from "./link";
import { dismiss, notify, notifyAll, notifyFailure } from "./notice";
import { showPicture } from "./picture";
import { pressInPlayback, showPlayback } from "./playback";
import { readPuzzle, readText } from "./reading";
import { showResult } from "./result";
import { pursue } from "./search";
import { loadText, showSetup } from "./setup";
import { showShot } from "./shot";
import { takeImage } from "./shot-reading";
import { stateOf, TABS, type State } from "./state";
import { openTab } from "./tabs";
import { verdictOf } from "./verdict";

const FIRST_SIDE = 4;
const COPIED_MILLISECONDS = 1500;

function open(hash: string): State {
  const fresh = stateOf(readPuzzle(generate(FIRST_SIDE), { goal: "last" }));
  if (!isLink(hash)) return fresh;
  // Showing the state clears the notice, so this one waits for that.
  try {
    const { state, notices } = readText(location.href, fresh);
    queueMicrotask(() => notifyAll(notices));
    return state;
  } catch (failure) {
    const cause = (failure as Error).message.replace(/^line \d+[^:]*: |\n.*/gs, "");
    queueMicrotask(() => notifyFailure("This link holds no puzzle, so here is a new one", cause));
    return fresh;
  }
}

function hashOf(state: State): string {
  return verdictOf(state.puzzle).kind === "unfinished" || state.shot?.failure ? "" : linkTo(state);
}

function show(state: State, isAmended: boolean): void {
  const { tab, editing, puzzle } = state;
  if (!isAmended) dismiss();
  document.body.dataset.view = tab === "edit" ? editing : tab;
  const digits = String(Math.max(...puzzle.goal, puzzle.tiles.length - 1)).length;
  setVariables(document.body, { rows: puzzle.rows, cols: puzzle.cols, digits });
  for (const each of TABS) element(`tab-${each}`).ariaPressed = String(each === tab);
  setEnabled("undo", canUndo());
  setEnabled("redo", canRedo());
  pursue(state);
  showPicture(state);
  showPlayback(state, isAmended);
  if (tab === "edit") {
    showSetup(state);
    showShot(state);
  } else if (tab === "play") showGame(state);
  else showResult(state, tab);
}

async function share(): Promise<void> {
  const hash = hashOf(current());
  if (!hash) return notify("There is no link yet", "finish the board first");
  const address = new URL(hash, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    setText("share", "Copied");
    setTimeout(() => setText("share", "Copy link"), COPIED_MILLISECONDS);
  } catch {
    notify("Copy this link", `\n${address}`);
  }
}

/** Returns whether the key meant something. */
function press(event: KeyboardEvent): boolean {
  const [target, key, { tab }] = [event.target as Element, event.key.toLowerCase(), current()];
  if (event.altKey || target.matches("textarea")) return false;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z" && !event.shiftKey) undo();
    else if (key === "z" || (key === "y" && event.ctrlKey)) redo();
    else return false;
    return true;
  }
  if (tab === "edit" || target.matches("select")) return false;
  return tab === "play" ? pressInGame(event) : pressInPlayback(event);
}

/** Returns whether it took the data. */
function receive(data: DataTransfer | null, target: Element): boolean {
  const [text, file] = [data?.getData("text") ?? "", data?.files[0]];
  // A spreadsheet copies its cells both as text and as an image.
  if (file && !text.includes("\t")) {
    if (file.type.startsWith("text/")) void file.text().then(loadText);
    else void takeImage(file);
    return true;
  }
  const isOneTile = /^\s*\d{0,3}\s*$/.test(text);
  if (isOneTile || target.matches("textarea")) return false;
  loadText(text);
  return true;
}

for (const tab of TABS) onClick(`tab-${tab}`, () => openTab(tab));
onClick("undo", undo);
onClick("redo", redo);
onClick("share", share);
document.onkeydown = (event): boolean => !press(event);
document.onpaste = ({ clipboardData, target }): boolean =>
  !receive(clipboardData, target as Element);
document.ondrop = ({ dataTransfer, target }): boolean => !receive(dataTransfer, target as Element);
document.ondragover = (): boolean => false;
begin({ open, hashOf, show });
