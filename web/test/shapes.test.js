// Walls and several gaps.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pasteScreenshot } from "./in-page.js";
import * as on from "./visitor.js";
import { drawn, keys, load, open, press, sees, shows, tapCell } from "./visitor.js";

const ORDERED = "#v=2&board=1-2-3/4-5-6/7-8-0";

test("a cell is made a wall, which a shuffle, a link and the moves respect", async (t) => {
  const page = await open(t, ORDERED);
  await tapCell(page, 4);
  await press(page, "Wall");
  await shows(page, "1 2 3 4 = 6 7 8 0");
  await press(page, "Shuffle");
  await page.waitForURL(/board=\d-\d-\d\/\d-=-\d\/\d-\d-\d&goal=last$/);
  const shared = await open(t, new URL(page.url()).hash);
  await press(shared, "Solve");
  await sees(shared, "shortest possible");
  await shared.getByRole("slider").press("End");
  await shows(shared, "1 2 3 4 = 6 7 8 0");
  await press(shared, "Learn");
  await sees(shared, /walls/);
  await press(page, "Undo", "Remove wall");
  await shows(page, on.SOLVED);
  await press(page, "Undo", "Play");
  await keys(page, "ArrowRight", "ArrowDown");
  await sees(page, "1 move");
  await shows(page, "1 2 3 4 = 6 7 0 8");
});

test("a board with a wall is typed in either numbering", async (t) => {
  const page = await open(t, ORDERED);
  for (const text of ["1 2 3 4 = 5 6 0 7", "1 2 3 4 = 6 7 0 8"]) {
    await press(page, "Set up", "Type it in");
    await page.keyboard.type(text);
    await shows(page, text);
    await press(page, "Solve");
    await sees(page, "Move 0 of 1");
  }
});

test("a tile between two gaps goes either way, and a link has such moves", async (t) => {
  const page = await open(t, "#v=2&board=1-2-3/4-5-6/0-7-8");
  await tapCell(page, 8);
  await press(page, "Extra gap", "Play");
  await tapCell(page, 7);
  await press(page, "7 right");
  await shows(page, "1 2 3 4 5 6 0 0 7");
  await keys(page, "ArrowLeft", "h");
  await sees(page, "Slide 7 left");
  const { x, y } = await on.middleOf(page, 7);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 60, y);
  await page.mouse.up();
  await press(page, "Review my moves");
  await page.waitForURL(/moves=7R-7L-7L&tab=replay$/);
  await sees(await open(t, new URL(page.url()).hash), "2 moves lost");
});

test("a second gap in pasted text is a slip until it is confirmed", async (t) => {
  const page = await open(t, ORDERED);
  await load(page, "1 0 2/3 4 5/6 0 7");
  assert.equal(await drawn(page), on.SOLVED);
  await press(page, "It does have 2 gaps", "Solve");
  await on.playToEnd(page);
  await shows(page, "1 2 3 4 5 6 7 0 0");
});

test("a board from an image refuses a wall by name", async (t) => {
  const page = await open(t, ORDERED);
  await page.evaluate(pasteScreenshot, { tiles: [1, 2, 3, 4, 5, 6, 7, 0, 8] });
  await sees(page, "what was read");
  await tapCell(page, 4);
  await press(page, "Wall");
  await sees(page, "from an image cannot have walls");
  await shows(page, "1 2 3 4 5 6 7 0 8");
});
