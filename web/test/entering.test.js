// Boards and goals that are typed, pasted or linked.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as on from "./visitor.js";
import { choose, drawn, keys, load, open, press, sees, shows } from "./visitor.js";

const { SIX_MOVES, SOLVED, START } = on;

test("paste, solve, and play back to the goal", async (t) => {
  const page = await open(t);
  const table = "| 7 | 5 | 3 |\n|---|---|---|\n| 8 | 4 | 6 |\n| 1 |   | 2 |";
  await load(page, table);
  assert.equal(await page.getByLabel("Paste a board").inputValue(), table);
  await page.waitForURL(/#v=2&board=7-5-3\/8-4-6\/1-0-2&goal=last$/);
  await press(page, "Solve this board");
  await sees(page, "shortest possible");
  await sees(page, "Move 0 of 23");
  await on.playToEnd(page);
  await shows(page, SOLVED);
  await page.getByRole("slider").press("Home");
  await shows(page, "7 5 3 8 4 6 1 0 2");
});

test("a pasted goal becomes the goal, and advice names the page's controls", async (t) => {
  const page = await open(t);
  await load(page, "2 1 3\n4 0 5\nGoal:\n2 1 3\n4 5 0");
  await page.waitForURL(/board=2-1-3\/4-0-5&goal=2-1-3\/4-5-0/);
  await sees(page, "gives a goal");
  await load(page, "1 2 3 4 5 6 0 7");
  await sees(page, "under Rows and Columns");
});

test("a link may be pasted, and may end in a full stop", async (t) => {
  const page = await open(t, `${SIX_MOVES}.`);
  await shows(page, START);
  await load(page, "https://example.org/#v=1&board=1-0/2-3&goal=first.");
  await page.waitForURL(/board=1-0\/2-3&goal=first$/);
});

test("typing moves on when a number is complete, with any separators or none", async (t) => {
  const page = await open(t);
  for (const [text, tiles] of [
    ["5, 1, 7, 12", "5 1 7 12 0"],
    ["517120", "5 1 7 12 0"],
    ["5 1 7 12 / 3", "5 1 7 12 3"],
    ["5  10\n1\n2", "5 0 10 1 2"],
    ["9 0 15.14", "9 0 15 14 0"],
  ]) {
    await press(page, "Type it in");
    await page.keyboard.type(text);
    assert.equal(await drawn(page), tiles + " 0".repeat(11), text);
  }
});

test("the keyboard alone corrects a board and steps through its solution", async (t) => {
  const page = await open(t, SIX_MOVES);
  await on.button(page, "Type it in").press("Enter");
  await page.keyboard.type("1 2 3 4 5 6 7 7");
  await sees(page, "Missing: 8");
  await keys(page, "Backspace", "0", "8", "ArrowLeft", "Shift+ArrowLeft");
  await shows(page, "1 2 3 4 5 6 0 7 8");
  await on.button(page, "Solve this board").press("Enter");
  await sees(page, "Slide 7, 8 left");
  await keys(page, "ArrowRight");
  await shows(page, SOLVED);
});

test("dragging makes a board unsolvable, and the button mends it", async (t) => {
  const page = await open(t, "#board=1-2-3/4-5-6/7-8-0");
  const [from, to] = [await on.middleOf(page, 0), await on.middleOf(page, 5)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  await shows(page, "6 2 3 4 5 1 7 8 0");
  await press(page, "They are all right");
  await sees(page, "odd number of tile swaps");
  await press(page, "I have swapped 1 and 6");
  await shows(page, SOLVED);
  assert.ok(await page.locator("#fault").isHidden());
});

test("another standard goal is offered before a swap", async (t) => {
  const page = await open(t, "#board=1-0-2-3/4-5-6-7/8-9-10-11/12-13-14-15");
  await press(page, "They are all right");
  const offers = await page.locator("#fault button").allTextContents();
  assert.match(offers.join("; "), /^Use the goal “Gap first”;.* swapped/);
  await press(page, offers[0], "Solve");
  await sees(page, "Move 0 of 1");
});

test("the difficulties are those that the size can have", async (t) => {
  const page = await open(t, SIX_MOVES);
  await choose(page, "Difficulty", { index: 4 });
  await press(page, "Shuffle");
  await page.waitForURL((address) => address.hash !== SIX_MOVES);
  await press(page, "Solve");
  await sees(page, "Move 0 of 30");
});

test("links of both versions open", async (t) => {
  const page = await open(t);
  for (const [link, length] of [
    [SIX_MOVES, 6],
    ["#v=1&board=2-8-3/1-6-4/7-0-5&goal=snail", 5],
    ["#v=1&board=1-2-0/3-4-5&goal=first", 2],
    ["#v=1&board=0-1-2-3/&goal=last", 3],
    ["#v=1&board=1-2-3/4-5-6/7-8-0&goal=1-5-2/7-4-3/0-8-6", 6],
    ["#v=1&board=1-2%2F0-3", 1],
    ["#v=2&board=2-1-1/1-2-0&goal=1-1-1/2-2-0", 6],
    ["#v=2&board=1-5-2/7-4-3/0-8-6&goal=1-2-3/?-?-?/?-?-?", 5],
  ]) {
    await page.evaluate((link) => (location.hash = link), link);
    await sees(page, "Solve this board");
    await press(page, "Solve");
    await sees(page, `Move 0 of ${length}`);
  }
});

test("a partial goal and like tiles can be typed, and a link carries them", async (t) => {
  const page = await open(t, SIX_MOVES);
  const typeGoal = async (text) => {
    await press(page, "Edit goal", "Make all ?");
    await page.getByLabel("Row 1, column 1").focus();
    await page.keyboard.type(text);
    await press(page, "Done");
  };
  await typeGoal("123");
  await page.waitForURL(/#v=2&board=1-5-2\/7-4-3\/0-8-6&goal=1-2-3\/\?-\?-\?\/\?-\?-\?$/);
  await typeGoal("111222330");
  await press(page, "Shuffle the goal’s tiles");
  await page.waitForURL(/#v=2&board=[-/0-3]*&goal=1-1-1\/2-2-2\/3-3-0$/);
  const shared = await open(t, new URL(page.url()).hash);
  assert.equal(await drawn(shared), await drawn(page));
  await press(shared, "Solve");
  await sees(shared, "shortest possible");
  await shared.getByRole("slider").press("End");
  await shows(shared, "1 1 1 2 2 2 3 3 0");
});

test("text from a link or a paste stays text", async (t) => {
  const markup = "1 2/3 <img src=x onerror=alert(1)>";
  const page = await open(t, `#board=${encodeURIComponent(markup)}`);
  await sees(page, "This link holds no puzzle");
  await load(page, markup);
  await sees(page, "That is not a board yet");
  assert.match(await page.getByRole("alert").innerText(), /<img src=x/);
  assert.equal(await page.locator("main img").count(), 0);
  await sees(await open(t, "#v=3&board=1-0/"), "newer version");
});
