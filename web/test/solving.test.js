// Hints, searches, lessons and replays.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { slowDown } from "./browser.js";
import * as on from "./visitor.js";
import { button, choose, keys, load, open, press, sees, shows } from "./visitor.js";

const { HARD, SIX_MOVES, SOLVED } = on;

test("a hint comes after a slip, and the game can be reviewed and shared", async (t) => {
  const page = await open(t, SIX_MOVES);
  await press(page, "Play");
  await page.locator("#board .tile", { hasText: "8" }).click();
  await keys(page, "h");
  await sees(page, "Slide 8 right");
  await sees(page, "7 moves to go");
  await keys(page, ...["Right", "Down", "Left", "Down", "Left"].map((way) => `Arrow${way}`));
  await page.locator("#board .tile", { hasText: "6" }).click();
  await sees(page, "Solved!");
  await press(page, "Review my moves");
  await page.waitForURL(/&moves=LRDLDLUU&tab=replay$/);
  const shared = await open(t, new URL(page.url()).hash);
  await sees(shared, "6 would do");
  await on.playToEnd(shared);
  await shows(shared, SOLVED);
});

test("a slidysim link is replayed with its phases", async (t) => {
  const page = await open(t);
  const replay = deflateSync(JSON.stringify(["DLDLU2", 1000, "1 5 2/7 4 3/0 8 6"]));
  await load(page, `https://slidysim.example/?r=${encodeURIComponent(replay.toString("base64"))}`);
  await sees(page, "shortest possible");
  await page.locator("#sections button").last().click();
  await sees(page, /Move [1-5] of 6/);
});

test("a lesson has stages with reasons, and a link to it opens it", async (t) => {
  const page = await open(t, "#v=1&board=7-5-3/8-4-6/1-0-2&goal=last");
  await press(page, "Learn");
  await page.waitForURL(/#v=2.*&tab=learn$/);
  const shared = await open(t, new URL(page.url()).hash);
  await sees(shared, /\d stages/);
  const first = await shared.locator("#section-note").innerText();
  await shared.locator("#sections button").last().click();
  assert.notEqual(await shared.locator("#section-note").innerText(), first);
  await on.playToEnd(shared);
  await shows(shared, SOLVED);
});

test("a long run is not told as a range", async (t) => {
  const page = await open(t, "#v=1&board=0-1-2-3-4-5/&goal=last");
  await press(page, "Solve");
  await sees(page, "Slide 5 tiles left");
  await sees(page, "by pushing 5");
});

test("a search outlives a look away, can be stopped, and can go on", async (t) => {
  const page = await on.openEndless(t);
  await press(page, "Solve");
  await sees(page, "Move 0 of");
  await press(page, "Play", "Solve", "Stop");
  await on.awaitSearch(page);
  const length = async () => parseInt(await page.locator("#length").innerText());
  const stopped = await length();
  await press(page, "Keep searching");
  await button(page, "Stop").waitFor();
  assert.ok((await length()) <= stopped);
});

test("a search that reaches its limit can go on", async (t) => {
  const page = await on.blankPage(t);
  await slowDown(page, 20);
  await page.goto(on.address + HARD);
  await press(page, "Solve");
  await sees(page, "Move 0 of");
  await on.awaitSearch(page);
  const isRunning = await button(page, "Keep searching").evaluate((it) => {
    it.click();
    return !document.getElementById("stop").hidden;
  });
  assert.ok(isRunning);
  await on.awaitSearch(page);
});

test("the largest board is solved, and slides can be what counts", async (t) => {
  const page = await open(t, SIX_MOVES);
  await press(page, "Solve");
  await page.getByText("All moves, and more").click();
  await choose(page, "Fewest", "multi");
  await sees(page, "Slide 0 of 5");
  await press(page, "Set up");
  for (const side of ["Rows", "Columns"]) await choose(page, side, "20");
  await press(page, "Solve");
  await sees(page, /at least [\d,]+ needed/);
  await sees(page, "Slide 0 of");
  await page.getByRole("slider").press("End");
  assert.equal(await page.locator("#board .home").count(), 399);
});
