// The page loses nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as on from "./visitor.js";
import { choose, drawn, keys, load, open, press, reload, sees, shows } from "./visitor.js";

const { SIX_MOVES, SOLVED, START } = on;

test("a look at the other tabs leaves a game as it was", async (t) => {
  const page = await open(t, SIX_MOVES);
  await press(page, "Play");
  await keys(page, "ArrowDown", "ArrowLeft");
  await press(page, "Solve");
  await sees(page, "4 moves");
  await press(page, "Set up", "Learn", "Replay", "Play");
  await sees(page, "2 moves");
  await press(page, "Take back");
  await shows(page, "1 5 2 0 4 3 7 8 6");
  await press(page, "Restart");
  await shows(page, START);
  await press(page, "Undo");
  await sees(page, "1 move");
});

test("the place in a solution outlives another tab and a reload", async (t) => {
  const page = await open(t, SIX_MOVES);
  await press(page, "Solve");
  await sees(page, "shortest possible");
  await press(page, "Next step", "Next step", "Play", "Solve");
  await sees(page, "Move 2 of 6");
  await reload(page);
  await sees(page, "Move 2 of 6");
  await shows(page, "1 5 2 4 0 3 7 8 6");
});

test("whatever replaces a board is undone by Ctrl+Z and by Back", async (t) => {
  const page = await open(t, SIX_MOVES);
  for (const replace of [
    () => press(page, "Shuffle"),
    () => press(page, "Type it in"),
    () => choose(page, "Rows", "4"),
    () => load(page, "1 2/0 3"),
    () => press(page, "Play", "New"),
  ]) {
    for (const undo of [() => keys(page, "Control+z"), () => page.evaluate(() => history.back())]) {
      await replace();
      assert.notEqual(await drawn(page), START);
      await undo();
      await shows(page, START);
    }
  }
});

test("quick Backs and undos overwrite no entry, and do not leave the page", async (t) => {
  const page = await open(t, SIX_MOVES);
  for (const board of ["1 2/0 3", "1 0/3 2"]) await load(page, board);
  await page.evaluate(() => {
    addEventListener("popstate", () => history.back(), { once: true });
    history.back();
  });
  await shows(page, START);
  for (const tiles of ["1 2 0 3", "1 0 3 2"]) {
    await page.evaluate(() => history.forward());
    await shows(page, tiles);
  }
  await page.locator("#undo").evaluate((undo) => [1, 2, 3, 4].forEach(() => undo.click()));
  await shows(page, START);
  await page.waitForURL(on.address + SIX_MOVES);
  await press(page, "Redo");
  await shows(page, "1 2 0 3");
});

test("a board can be made the goal twice, and a size change says that it drops it", async (t) => {
  const page = await open(t, SIX_MOVES);
  await press(page, "Edit goal", "Copy the start", "Done");
  await page.waitForURL(/goal=1-5-2\/7-4-3\/0-8-6/);
  await load(page, "1 5 2/7 4 3/8 0 6");
  await press(page, "Edit goal", "Copy the start", "Done");
  await page.waitForURL(/goal=1-5-2\/7-4-3\/8-0-6/);
  await choose(page, "Columns", "4");
  await sees(page, "own goal does not fit");
  await press(page, "Undo");
  await page.waitForURL(/goal=1-5-2\/7-4-3\/8-0-6/);
});

test("a half-typed board has no link, and outlives a reload", async (t) => {
  const page = await open(t, SIX_MOVES, { permissions: ["clipboard-read", "clipboard-write"] });
  await press(page, "Copy link");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), on.address + SIX_MOVES);
  await press(page, "Type it in");
  await page.keyboard.type("81");
  await press(page, "Copy link");
  await sees(page, "There is no link yet");
  await reload(page);
  await shows(page, "8 1 0 0 0 0 0 0 0");
});

test("a browser that refuses to change the address loses no move", async (t) => {
  const page = await open(t, SIX_MOVES);
  await page.evaluate(() => {
    history.replaceState = history.pushState = () => {
      throw new DOMException("more than 100 times per 30 seconds", "SecurityError");
    };
  });
  await press(page, "Shuffle", "Undo", "Play");
  await keys(page, ...["Down", "Left", "Down", "Left", "Up", "Up"].map((way) => `Arrow${way}`));
  await reload(page);
  await shows(page, SOLVED);
  await sees(page, "6 moves");
});

test("a picture outlives a reload, and a good one clears the error of a bad one", async (t) => {
  const page = await open(t, SIX_MOVES);
  const give = (buffer) =>
    page
      .locator("#choose-picture-file")
      .setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
  const style = (name) =>
    page
      .locator("#editor .tile")
      .first()
      .evaluate((it, name) => getComputedStyle(it)[name], name);
  await give(Buffer.from("no picture"));
  await sees(page, "cannot be used");
  await give(await page.screenshot());
  await page.getByLabel("Numbers").uncheck();
  assert.equal(await page.getByRole("alert").count(), 0);
  await reload(page);
  await sees(page, "Remove");
  assert.match(await style("backgroundImage"), /blob:/);
  assert.equal(await style("color"), "rgba(0, 0, 0, 0)");
});
