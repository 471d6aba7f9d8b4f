// Nothing that a person made is replaced unless they chose that, and what failed changes nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pasteScreenshot } from "./in-page.js";
import * as on from "./visitor.js";
import { choose, drawn, give, keys, open, press, reload, sees, shows } from "./visitor.js";

const { SIX_MOVES, START } = on;
const TILES = [4, 1, 3, 7, 2, 5, 0, 8, 6];

const hasPicture = (page) => page.locator("body.has-picture").waitFor();
const goalOf = (page) => page.locator("#goal").inputValue();

test("an image without a puzzle costs neither moves, pieces nor the place", async (t) => {
  const page = await open(t, SIX_MOVES);
  await page.evaluate(pasteScreenshot, { tiles: TILES, isPicture: true });
  await sees(page, "See it solved");
  await press(page, "Play");
  await keys(page, "ArrowLeft");
  await press(page, "Solve", "Next step");
  const [place, tiles] = [await page.locator("#place").innerText(), await drawn(page)];
  await page.evaluate(pasteScreenshot, { tiles: [] });
  await press(page, "Remove image");
  await sees(page, place);
  await sees(page, "your 1 move");
  await shows(page, tiles);
  await hasPicture(page);
});

test("pieces outlive a shuffle and a new start, and their goal goes with them", async (t) => {
  const page = await open(t, SIX_MOVES);
  await page.evaluate(pasteScreenshot, { tiles: TILES, isPicture: true });
  await sees(page, "See it solved");
  const parts = () =>
    page.locator("#goal-preview span").evaluateAll((all) => all.map((it) => it.style.cssText));
  const solved = await parts();
  await press(page, "Play");
  await keys(page, "ArrowLeft");
  await press(page, "Set up", "Start from there", "Shuffle");
  await hasPicture(page);
  assert.deepEqual([await parts(), await goalOf(page)], [solved, "pictured"]);
  await page.evaluate(pasteScreenshot, { tiles: START.split(" ").map(Number) });
  await sees(page, "what was read");
  assert.equal(await goalOf(page), "last");
});

test("a misread tile keeps its grid, and a correction outlives another reading", async (t) => {
  const page = await open(t, SIX_MOVES);
  await page.evaluate(pasteScreenshot, { tiles: TILES.with(8, 14) });
  await shows(page, TILES.join(" "));
  await sees(page, "marked cell");
  await on.tapCell(page, 0);
  await press(page, "1", "Corners and grid", "Read again");
  await sees(page, "correction of the labels is kept");
  await shows(page, "1 4 3 7 2 5 0 8 6");
});

test("an image with a number on its gap keeps its grid", async (t) => {
  const page = await open(t, "#board=1-2/0-3");
  await page.evaluate(pasteScreenshot, { tiles: TILES.with(6, 9) });
  await press(page, "9 is the gap");
  await shows(page, TILES.join(" "));
});

test("a solution from the start leaves the moves for the replay", async (t) => {
  const page = await open(t, `${SIX_MOVES}&moves=DL&tab=solve`);
  await sees(page, "Move 0 of 4");
  await press(page, "From the start");
  await sees(page, "Move 0 of 6");
  await shows(page, START);
  await press(page, "Replay");
  await sees(page, "Move 0 of 2");
  await press(page, "Solve", "From my moves");
  await sees(page, "Move 0 of 4");
});

test("an own goal outlives another, and Back leaves its editor as Done does", async (t) => {
  const page = await open(t, "#board=1-2/0-3");
  await on.load(page, "1 5 2/7 4 3/0 8 6");
  await press(page, "Edit goal", "Copy the start");
  await page.evaluate(() => history.back());
  await sees(page, "Solve this board");
  await shows(page, START);
  await choose(page, "Goal", "snail");
  await page.waitForURL(/goal=snail/);
  await choose(page, "Goal", "custom");
  await page.waitForURL(/goal=1-5-2\/7-4-3\/0-8-6/);
});

test("the plain address has the last game, and Undo gets it back from a link", async (t) => {
  const page = await open(t, SIX_MOVES);
  await give(page, "choose-picture", await page.screenshot());
  await hasPicture(page);
  await press(page, "Play");
  await keys(page, "ArrowDown");
  for (const hash of ["", "#board=1-2/0-3"]) {
    await page.goto("about:blank");
    await page.goto(on.address + hash);
    if (hash) await press(page, "Undo");
    await sees(page, "1 move");
    await hasPicture(page);
  }
});

test("Tab goes on to the next cell, and no digit changes the size", async (t) => {
  const page = await open(t, SIX_MOVES);
  await press(page, "Type it in");
  await keys(page, "1", "Tab", "5", "Tab", "Tab", "2");
  await shows(page, "1 5 0 2 0 0 0 0 0");
  await page.locator("#rows").focus();
  await keys(page, "7");
  await shows(page, "1 5 0 2 7 0 0 0 0");
  await choose(page, "Rows", "2");
  await shows(page, "1 5 0 2 7 0");
});

test("typing goes on in the right cell after Undo and after a reload", async (t) => {
  const page = await open(t, SIX_MOVES);
  await press(page, "Type it in");
  await keys(page, "1", "5", "8", "Control+z", "2");
  await shows(page, "1 5 2 0 0 0 0 0 0");
  await reload(page);
  await keys(page, "7", "4");
  await press(page, "Undo");
  await keys(page, "3");
  await shows(page, "1 5 2 7 3 0 0 0 0");
});
