// Starting from an image, on the page and in the package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { check, hint, inspect, solve } from "../package/dist/index.js";
import { pasteScreenshot } from "./in-page.js";
import * as on from "./visitor.js";
import {
  button,
  bytesOf,
  choose,
  give,
  keys,
  open,
  press,
  reload,
  sees,
  shows,
} from "./visitor.js";

const { SIX_MOVES, SOLVED, START } = on;
const TILES = [4, 1, 3, 7, 2, 5, 0, 8, 6];
const IN_ORDER = SOLVED.split(" ").map(Number);

const background = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((it) => getComputedStyle(it).backgroundImage);

test("a screenshot goes from paste to solved", async (t) => {
  const page = await open(t, SIX_MOVES);
  await press(page, "Solve");
  await sees(page, "shortest possible");
  await page.evaluate(pasteScreenshot, { tiles: TILES });
  await shows(page, TILES.join(" "));
  await press(page, "Solve this board");
  await sees(page, "shortest possible");
  await on.playToEnd(page);
  await shows(page, SOLVED);
  await press(page, "Undo");
  await shows(page, START);
});

test("a reading lies over its image, is corrected by tapping, and outlives a reload", async (t) => {
  const page = await open(t, SIX_MOVES);
  await give(page, "choose-shot", await bytesOf(page, { tiles: TILES }));
  await shows(page, TILES.join(" "));
  await page.locator("body.has-cut").waitFor();
  const { x, y } = await on.middleOf(page, 0);
  await page.mouse.click(x, y);
  await press(page, "1");
  await shows(page, "1 4 3 7 2 5 0 8 6");
  // As when the address is written while a reload begins.
  await page.evaluate((hash) => history.replaceState(null, "", hash), SIX_MOVES);
  await reload(page);
  await shows(page, "1 4 3 7 2 5 0 8 6");
  await page.locator("body.has-cut").waitFor();
  assert.match(await background(page, "#editor"), /blob:/);
});

test("a doubtful cell is marked until it has been checked itself", async (t) => {
  const page = await on.blankPage(t);
  // No image is sure to stay doubtful as the reader improves, so the doubt is added to its answer.
  await page.addInitScript(() => {
    const Plain = Worker;
    window.Worker = class extends Plain {
      constructor(...parameters) {
        super(...parameters);
        this.addEventListener("message", ({ data }) => data.value?.doubtful?.push([0, 0], [1, 2]));
      }
    };
  });
  await page.goto(on.address + SIX_MOVES);
  await page.locator("main").waitFor();
  await page.evaluate(pasteScreenshot, { tiles: TILES });
  await sees(page, "Check the 2 marked cells");
  const marked = page.locator("#editor .marked");
  await marked.first().focus();
  await press(page, "5");
  await shows(page, "5 1 3 7 2 4 0 8 6");
  assert.equal(await marked.getAttribute("aria-label"), "Row 2, column 3");
  await marked.focus();
  await press(page, "4");
  assert.equal(await marked.count(), 0);
});

test("a reading that cannot be solved is suspected, and no swap is offered at first", async (t) => {
  const page = await open(t, SIX_MOVES);
  await page.evaluate(pasteScreenshot, { tiles: [2, 1, 3, 4, 5, 6, 7, 8, 0] });
  await sees(page, "As read, this board cannot reach");
  assert.deepEqual(await page.locator("#fault button").allTextContents(), ["They are all right"]);
});

test("the corners can be moved and the grid set, and the image read again", async (t) => {
  const page = await open(t, SIX_MOVES);
  await page.evaluate(pasteScreenshot, { tiles: TILES, by: "drop" });
  await press(page, "Corners and grid");
  const corner = button(page, "Top left corner");
  const before = await corner.boundingBox();
  await corner.hover();
  await page.mouse.down();
  await page.mouse.move(before.x + before.width / 2 - 4, before.y + before.height / 2 - 4);
  await page.mouse.up();
  assert.ok((await corner.boundingBox()).x < before.x);
  await choose(page, "Rows", "5");
  await press(page, "Type over it");
  await sees(page, "14 tiles to place");
  await choose(page, "Rows", "3");
  await press(page, "Read again");
  await sees(page, "Solve this board");
  await shows(page, TILES.join(" "));
});

test("an image without a board says so, and nothing is solved in its place", async (t) => {
  const page = await open(t, SIX_MOVES);
  await page.evaluate(pasteScreenshot, { tiles: [] });
  await sees(page, "No board was read");
  await sees(page, "Add the finished picture");
  await press(page, "Solve");
  assert.equal(await button(page, "Set up").getAttribute("aria-pressed"), "true");
  await keys(page, "Control+z");
  await sees(page, "Solve this board");
  await shows(page, START);
});

test("a picture puzzle takes its finished picture, and is solved on its own tiles", async (t) => {
  const page = await open(t, SIX_MOVES);
  await page.evaluate(pasteScreenshot, { tiles: TILES, isPicture: true });
  await sees(page, "Add the finished picture");
  const finished = await bytesOf(page, { tiles: IN_ORDER.with(8, 9), isPicture: true });
  await give(page, "choose-finished", finished);
  await sees(page, "Change the finished picture");
  await shows(page, TILES.join(" "));
  await press(page, "Solve this board");
  await sees(page, "Slide 2 tiles down");
  assert.match(await background(page, "#board .tile"), /blob:/);
  await on.playToEnd(page);
  await shows(page, SOLVED);
});

test("the package takes an image as a board and as a goal", async (t) => {
  const page = await open(t);
  const image = await bytesOf(page, { tiles: TILES });
  const { board, doubtful } = inspect(image, { size: 3, crop: [60, 200, 360, 360] });
  assert.deepEqual([board.flat(), doubtful], [TILES, []]);
  assert.equal(solve(Uint8Array.from(image).buffer).moves, "DDLULU");
  assert.deepEqual(solve(image).doubtful, []);
  const said = (goal) => inspect(image, { goal }).notices.join();
  assert.match(said("snail"), /cannot be solved/);
  assert.doesNotMatch(said("last"), /cannot be solved/);
  assert.equal(hint(image).direction, "down");
  assert.equal(check(image, "DDLULU").status, "optimal");
  assert.equal(solve(IN_ORDER, { goal: image }).length, 6);
  const goal = await bytesOf(page, { tiles: [4, 1, 3, 7, 2, 5, 8, 0, 6] });
  assert.equal(solve(image, { goal }).moves, "L");
  const repeat = await bytesOf(page, { tiles: [4, 1, 3, 7, 2, 5, 0, 8, 14] });
  const reading = { board: inspect(repeat).board, goal: null, doubtful: [[2, 2]] };
  assert.throws(() => solve(repeat), { option: "asRead", reading });
  assert.equal(solve(repeat, { asRead: true }).length, 6);
  const full = await bytesOf(page, { tiles: [4, 1, 3, 7, 2, 5, 9, 8, 6] });
  assert.throws(() => solve(full), { option: "blank" });
  assert.equal(solve(full, { blank: 9 }).length, 6);
  assert.throws(() => solve(new Uint8Array(5000)), /not a PNG/);
  assert.throws(() => solve(image.subarray(0, 100)), /image|PNG/);
  const bare = await bytesOf(page, { tiles: [] });
  assert.throws(() => solve(bare), { option: "size", message: /where the board is/ });
  assert.throws(() => solve(image, { crop: [0, 0, 9000, 9000] }), /within the image/);
  assert.throws(() => solve(TILES, { crop: [0, 0, 9, 9] }), /not an image/);
});
