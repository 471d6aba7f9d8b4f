// A person's own solve: pasted, judged, and set beside the best.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as on from "./visitor.js";
import { open, press, sees, shows } from "./visitor.js";

const { SIX_MOVES, SOLVED, START } = on;

async function review(page, text) {
  await page.getByLabel("Moves, or a scramble").fill(text);
  await press(page, "Review");
}

test("moves are pasted in any notation, and those that do not fit change nothing", async (t) => {
  const page = await open(t, `${SIX_MOVES}&tab=replay`);
  for (const moves of ["7 4 5 2 3 6", "d l d l u2"]) {
    await review(page, moves);
    await sees(page, "shortest possible");
    await sees(page, "Move 0 of 6");
  }
  await review(page, "DR");
  await sees(page, "move 2");
  await sees(page, "Move 0 of 6");
  await review(page, "UR");
  await press(page, "Read them as the gap’s moves");
  await sees(page, "not solved yet");
  await page.waitForURL(/moves=DL&/);
});

test("every lost move is placed, and the better way can be followed", async (t) => {
  const page = await open(t, `${SIX_MOVES}&moves=LRDLRLDLUU&tab=replay`);
  await sees(page, "4 moves lost");
  const places = await page.locator("#detours span").allTextContents();
  assert.deepEqual(places, ["Move 1: 2 lost", "Move 5: 2 lost"]);
  await page.locator("#detours button").last().click();
  await sees(page, "Move 4 of 8");
  await on.playToEnd(page);
  await shows(page, SOLVED);
  await press(page, "Best: 6");
  await sees(page, "Move 0 of 6");
  await shows(page, START);
  await press(page, "Yours: 10");
  await sees(page, "Move 4 of 10");
});

test("a scramble is pasted with its moves, in any plain form", async (t) => {
  const page = await open(t, "#board=1-2/0-3");
  for (const text of [
    "1 5 2/7 4 3/0 8 6\nDLDLUU",
    "Scramble: 1 5 2/7 4 3/0 8 6\nSolution: DLDLU2",
    "1 5 2\n7 4 3\n0 8 6\n\nD L D L U U",
  ]) {
    await on.load(page, text);
    await sees(page, "shortest possible");
    await shows(page, START);
    await press(page, "Undo");
  }
  await on.load(page, "1 5 2/7 4 3/0 8 6\nDR");
  await sees(page, "moves are left out: move 2");
});
