/** Joins the three modes, the keyboard, the clipboard and the address. */

import { BoardView } from "./board-view";
import { element } from "./dom";
import { Engine } from "./engine";
import { Game } from "./game";
import { linkTo, readLink } from "./link";
import { dismiss, notify, notifyFailure } from "./notice";
import { Picture } from "./picture";
import type { Puzzle } from "./puzzle";
import { Search } from "./search";
import { Setup } from "./setup";

const MODES = ["edit", "play", "solve"] as const;
type Mode = (typeof MODES)[number];
/** Browsers refuse to change the address as often as a player moves. */
const ADDRESS_MILLISECONDS = 400;
const FIRST_SIDE = 4;

const [engine, view, picture] = [new Engine(), new BoardView(), new Picture()];
const setup = new Setup(engine, remember);
const game = new Game(view, engine, remember);
const search = new Search(view);
let mode: Mode = "edit";
let link = "";
let addressTimer: number | undefined;

function remember(puzzle: Puzzle): void {
  picture.fit(puzzle.cols / puzzle.rows);
  link = linkTo(puzzle);
  if (addressTimer !== undefined) return;
  history.replaceState(null, "", link);
  addressTimer = setTimeout(() => {
    addressTimer = undefined;
    history.replaceState(null, "", link);
  }, ADDRESS_MILLISECONDS);
}

function showMode(next: Mode): void {
  const played = game.leave();
  if (played) setup.show(played);
  search.leave();
  document.body.dataset.mode = mode = next;
  for (const each of MODES) element(`mode-${each}`).ariaPressed = String(each === mode);
}

async function switchTo(next: Mode): Promise<void> {
  if (next !== "edit" && !(await setup.isSound)) {
    return element("notice").scrollIntoView({ block: "nearest" });
  }
  showMode(next);
  if (next === "edit") return;
  dismiss();
  if (next === "play") game.enter(setup.puzzle);
  else search.enter(setup.puzzle);
  view.root.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  scrollTo(0, 0);
}

async function followLink(): Promise<void> {
  const hash = location.hash;
  showMode("edit");
  try {
    const shared = readLink(hash);
    await (shared ? setup.load(shared.board, shared.goal) : setup.shuffle(FIRST_SIDE, FIRST_SIDE));
  } catch (failure) {
    await setup.shuffle(FIRST_SIDE, FIRST_SIDE);
    notifyFailure("This link holds no puzzle, so here is a new one", failure);
  }
}

for (const each of MODES) {
  element(`mode-${each}`).onclick = (): void => void (each !== mode && switchTo(each));
}
element("solve").onclick = (): void => void switchTo("solve");
element("new-game").onclick = async (): Promise<void> => {
  await setup.shuffle();
  if (mode === "play") game.enter(setup.puzzle);
};

element("share").onclick = async (): Promise<void> => {
  const address = new URL(link, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    element("share").textContent = "Copied";
    setTimeout(() => (element("share").textContent = "Copy link"), 1500);
  } catch {
    notify("Copy this link", `\n${address}`);
  }
};

document.addEventListener("keydown", (event) => {
  const isTyping = (event.target as Element).matches(
    "input:not([type=checkbox]), select, textarea",
  );
  if (mode === "edit" || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if ((mode === "play" ? game : search.playback).press(event)) event.preventDefault();
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  const isOneTile = /^\s*\d{0,3}\s*$/.test(text);
  if (isOneTile) return;
  const box = element<HTMLTextAreaElement>("paste");
  event.preventDefault();
  box.value = text;
  showMode("edit");
  void setup.paste(text);
});

addEventListener("hashchange", () => void followLink());
void followLink();
