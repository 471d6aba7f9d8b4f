// The steps on show fit the puzzle in a person's hands, and their goal is named.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pasteScreenshot, pasteText } from "./in-page.js";
import * as on from "./visitor.js";
import { choose, drawn, load, open, press, sees, shows } from "./visitor.js";

const { SIX_MOVES, SOLVED, START } = on;

test("an unsolvable board is first to be checked, and a swap is for the real puzzle", async (t) => {
  const page = await open(t, "#board=1-5-2/7-4-3/0-6-8");
  await sees(page, "cannot reach the goal “Gap last”");
  assert.deepEqual(await page.locator("#fault button").allTextContents(), ["They are all right"]);
  assert.equal(await page.locator("#editor .marked").count(), 0);
  await press(page, "They are all right");
  await sees(page, "swap them on your real puzzle too");
});

test("nothing in the goal's editor changes the start", async (t) => {
  const page = await open(t, SIX_MOVES);
  await press(page, "Edit goal");
  await page.evaluate(pasteText, "2 1 3\n4 5 6\n7 8 0");
  await shows(page, "2 1 3 4 5 6 7 8 0");
  await sees(page, "The start cannot reach this goal");
  assert.equal(await page.locator("#fault button").count(), 0);
  await page.evaluate(pasteText, "1 2/3 0");
  await sees(page, "not a goal for this board");
  await page.evaluate(pasteScreenshot, { tiles: [4, 1, 3, 7, 2, 5, 0, 8, 6] });
  await shows(page, "4 1 3 7 2 5 0 8 6");
  await page.evaluate(pasteText, "1 2 3/? ? ?/? ? ?");
  await press(page, "Done");
  await shows(page, START);
  await press(page, "Solve");
  await sees(page, "Goal: “My own”");
  await sees(page, "Move 0 of 5");
});

test("a pasted board says which goal it has, and so does every tab", async (t) => {
  const page = await open(t, "#board=1-2/0-3&goal=first");
  await load(page, "1 5 2/7 4 3/0 8 6");
  await sees(page, "The goal is still “Gap first”");
  await press(page, "Use the goal “Gap last”");
  for (const tab of ["Play", "Solve", "Learn", "Replay"]) {
    await press(page, tab);
    await sees(page, "Goal: “Gap last”");
  }
});

test("a difficulty is not shown for a goal that it was not made for", async (t) => {
  const page = await open(t, SIX_MOVES);
  await choose(page, "Difficulty", "16");
  await press(page, "Shuffle");
  await page.waitForURL((address) => address.hash !== SIX_MOVES);
  assert.equal(await page.locator("#difficulty").inputValue(), "16");
  await choose(page, "Goal", "first");
  assert.equal(await page.locator("#difficulty option:checked").innerText(), "Random");
});

test("a shorter solution leaves the steps alone, and goes on from where one is", async (t) => {
  const page = await on.blankPage(t);
  // The test says when each solution comes.
  await page.addInitScript(() => {
    window.Worker = class {
      constructor() {
        window.reply = (data) => this.onmessage({ data });
        queueMicrotask(() => window.reply({ kind: "ready" }));
      }
      postMessage = () => (window.isAsked = true);
    };
  });
  const find = (moves, lowerBound) =>
    page.evaluate((progress) => window.reply({ kind: "progress", progress }), {
      moves,
      length: moves.length,
      lowerBound,
    });
  await page.goto(`${on.address}${SIX_MOVES}&tab=solve`);
  await page.waitForFunction(() => window.isAsked);
  await find(`${"LDRU".repeat(3)}DLDLUU`, 4);
  await sees(page, "Slide 8 left");
  await find("DLDLUU", 6);
  await sees(page, "Switch to 6 moves");
  await sees(page, "Slide 8 left");
  await press(page, "Next step");
  const tiles = await drawn(page);
  await press(page, "Switch to 8 moves");
  await sees(page, "Move 1 of 8");
  assert.equal(await drawn(page), tiles);
  await on.playToEnd(page);
  await shows(page, SOLVED);
});
