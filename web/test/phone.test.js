// Fingers, and small screens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pasteScreenshot } from "./in-page.js";
import * as on from "./visitor.js";
import { button, drawn, middleOf, press, sees, shows } from "./visitor.js";

const { SIX_MOVES, START } = on;

const phone = (width = 390) => ({
  viewport: { width, height: 720 },
  hasTouch: true,
  isMobile: true,
});
const open = (t, hash, width) => on.open(t, hash, phone(width));

/** A finger rests on `from` for `milliseconds`, and then goes by `[x, y]`. */
async function stroke(page, from, [x, y], milliseconds = 0) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", from);
  await page.waitForTimeout(milliseconds);
  const along = (part) => ({ x: from.x + part * x, y: from.y + part * y });
  await Promise.all([0.3, 0.6, 1].map((part) => send("touchMove", along(part))));
  await send("touchEnd");
}

test("a finger scrolls over the board, and swaps only after resting", async (t) => {
  const page = await open(t, SIX_MOVES);
  await stroke(page, await middleOf(page, 1), [0, 110], 700);
  await shows(page, "1 4 2 7 5 3 0 8 6");
  await stroke(page, await middleOf(page, 7), [0, -110]);
  await page.waitForFunction(() => scrollY > 0);
  assert.equal(await drawn(page), "1 4 2 7 5 3 0 8 6");
});

test("a tap that drifts still selects its cell", async (t) => {
  const page = await open(t, "");
  await press(page, "Type it in");
  await page.keyboard.type("1");
  await stroke(page, await middleOf(page, 2, 4), [7, 7]);
  await page.keyboard.type("5");
  assert.match(await drawn(page), /^1 0 5 0 /);
});

test("a board is entered and corrected by tapping alone", async (t) => {
  const page = await open(t, SIX_MOVES);
  await button(page, "Type it in").tap();
  for (const name of ["1", "2", "3", "4", "Gap", "6", "7", "8", "5"])
    await button(page, name).tap();
  await shows(page, "1 2 3 4 0 6 7 8 5");
  await stroke(page, await middleOf(page, 7), [0, 0]);
  await button(page, "5").tap();
  await shows(page, "1 2 3 4 0 6 7 5 8");
});

test("a swipe moves only the tile under the finger", async (t) => {
  const page = await open(t, SIX_MOVES);
  await press(page, "Play");
  await stroke(page, await middleOf(page, 1), [-80, 0]);
  assert.equal(await drawn(page), START);
  await stroke(page, await middleOf(page, 8), [-80, 0]);
  await shows(page, "1 5 2 7 4 3 8 6 0");
});

test("the length, Stop and the controls are in sight, and a hint moves no button", async (t) => {
  const page = await on.openEndless(t, phone());
  await press(page, "Solve");
  await sees(page, "Move 0 of");
  for (const id of ["length", "stop", "toggle"]) {
    const { y, height } = await page.locator(`#${id}`).boundingBox();
    assert.ok(y + height <= 720, id);
  }
  await press(page, "Stop", "Play");
  const before = await button(page, "Hint").boundingBox();
  await press(page, "Hint");
  await sees(page, "to go");
  assert.deepEqual(await button(page, "Hint").boundingBox(), before);
});

/** Runs in the page: what sticks out of its box, or lies over a neighbour. */
function misfits() {
  const parts = [
    ...document.querySelectorAll("button:not(.frame *), select, .check, .step .words"),
  ];
  const boxes = parts.filter((it) => it.clientWidth).map((it) => [it, it.getBoundingClientRect()]);
  const overlap = (a, b) =>
    a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  const isMisfit = ([part, box]) =>
    part.scrollWidth > part.clientWidth + 1 ||
    box.right > part.parentElement.getBoundingClientRect().right + 1 ||
    boxes.some(
      ([it, other]) => it !== part && it.parentNode === part.parentNode && overlap(box, other),
    );
  const edge = document.querySelector("main").getBoundingClientRect().right;
  const isWide = edge > 320 || boxes.some(([, box]) => box.right > edge + 1);
  return [...boxes.filter(isMisfit).map(([part]) => part.textContent), ...(isWide ? ["page"] : [])];
}

test("every tab fits in 320 pixels", async (t) => {
  const page = await open(t, "#board=1-2-3-4/5-6-7-8/9-10-11-12/0-13-14-15", 320);
  const picture = { name: "a.png", mimeType: "image/png", buffer: await page.screenshot() };
  await page.locator("#choose-picture-file").setInputFiles(picture);
  for (const [tab, text] of [
    ["Set up", "Remove"],
    ["Play", "0 moves"],
    ["Solve", "Slide 13, 14, 15 left"],
    ["Learn", "stage"],
    ["Replay", "slidysim"],
  ]) {
    await press(page, tab);
    await sees(page, text);
    assert.deepEqual(await page.evaluate(misfits), [], tab);
  }
  await page.evaluate(pasteScreenshot, { tiles: [] });
  await sees(page, "No board was read");
  assert.deepEqual(await page.evaluate(misfits), []);
});

test("a second tap on the last key presses nothing that takes its place", async (t) => {
  const page = await open(t, SIX_MOVES);
  await button(page, "Type it in").tap();
  for (const name of ["2", "3", "4", "5", "6", "7", "8"]) await button(page, name).tap();
  await page.getByLabel("Row 3, column 3").focus();
  const pressed = await button(page, "1").evaluate((key) => {
    const { x, y } = key.getBoundingClientRect();
    const tap = () => new MouseEvent("click", { bubbles: true, clientX: x + 20, clientY: y + 20 });
    const taps = [tap(), tap()];
    key.dispatchEvent(taps[0]);
    const next = document.querySelector("#fault button");
    next.dispatchEvent(taps[1]);
    return next.textContent;
  });
  assert.deepEqual(await page.locator("#fault button").allTextContents(), [pressed]);
});

test("a lesson is followed by tapping, and a stage brings the board back in sight", async (t) => {
  const page = await open(t, "#v=2&board=7-5-3/8-4-6/1-0-2&goal=last&tab=learn");
  await sees(page, "Move 0 of");
  await page.locator("#board .tile", { hasText: "3" }).tap();
  await sees(page, "Move 0 of");
  await page.locator("#board .marked").first().tap();
  await sees(page, /Move [12] of/);
  await page.evaluate(() => scrollTo(0, 1000));
  await page.locator("#sections button").last().tap();
  assert.ok((await page.locator("#board").boundingBox()).y >= 0);
});

test("an image that was not read has its reason and its ways out in sight", async (t) => {
  const page = await open(t, SIX_MOVES);
  await page.evaluate(pasteScreenshot, { tiles: [] });
  await sees(page, "No puzzle was found in it");
  for (const id of ["shot-reason", "another-image", "turn", "drop-shot", "read-again"]) {
    const { y, height } = await page.locator(`#${id}`).boundingBox();
    assert.ok(y >= 0 && y + height <= 720, id);
  }
  await press(page, "Turn it");
  await page.waitForFunction(
    () => document.getElementById("frame").style.getPropertyValue("--aspect") > 1,
  );
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Another image"),
  ]);
  const buffer = await on.bytesOf(page, { tiles: [1, 2, 3, 4, 5, 6, 7, 0, 8] });
  await chooser.setFiles({ name: "a.png", mimeType: "image/png", buffer });
  await sees(page, "Solve this board");
  await shows(page, "1 2 3 4 5 6 7 0 8");
});
