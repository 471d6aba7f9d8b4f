// The page, used as a person would.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./browser.js";

const { browser, address, close } = await launch();
after(close);

const SIX_MOVES = "#v=1&board=1-5-2/7-4-3/0-8-6&goal=last";
const SOLVED = "1 2 3 4 5 6 7 8 0";

/** Fails the test on any script error, or any request that leaves the page's own server. */
async function open(t, hash = "", options = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().includes(address) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address + hash);
  await page.locator("#editor input").first().waitFor();
  return page;
}

const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const tile = (page, number) => page.locator("#board .tile").nth(number - 1);

/** The tiles in reading order, by where they are drawn. */
function drawn(page) {
  return page.locator(".board:visible").evaluate((board) => {
    const side = board.clientWidth / 3;
    const [{ x, y }, tiles] = [board.getBoundingClientRect(), Array(9).fill(0)];
    for (const each of board.children) {
      const box = each.getBoundingClientRect();
      const cell = 3 * Math.round((box.y - y) / side) + Math.round((box.x - x) / side);
      tiles[cell] = Number(each.value ?? each.textContent);
    }
    return tiles.join(" ");
  });
}

test("paste, solve, and play back to the goal", async (t) => {
  const page = await open(t);
  await page
    .getByLabel("paste a board")
    .fill("| 7 | 5 | 3 |\n|---|---|---|\n| 8 | 4 | 6 |\n| 1 |   | 2 |");
  await press(page, "Load");
  await page.waitForURL(/board=7-5-3\/8-4-6\/1-0-2/);
  await press(page, "Solve this board");
  await sees(page, "shortest possible");
  await sees(page, "23 moves");
  await page.getByLabel("Speed").selectOption("16");
  await press(page, "Play the solution");
  await sees(page, "Solved!");
  assert.equal(await drawn(page), SOLVED);
  await page.getByRole("slider").fill("0");
  assert.equal(await drawn(page), "7 5 3 8 4 6 1 0 2");
});

test("a pasted goal becomes the goal, and advice names the page's controls", async (t) => {
  const page = await open(t);
  const paste = async (text) => {
    await page.getByLabel("paste a board").fill(text);
    await press(page, "Load");
  };
  await paste("2 1 3\n4 0 5\nGoal:\n2 1 3\n4 5 0");
  await page.waitForURL(/board=2-1-3\/4-0-5&goal=2-1-3\/4-5-0/);
  await sees(page, "gives a goal");
  await paste("1 2 3 4 5 6 0 7");
  await sees(page, "under Rows and Columns");
  await paste("https://example.org/#v=1&board=1-0/2-3&goal=first");
  await page.waitForURL(/board=1-0\/2-3&goal=first/);
});

test("the keyboard alone types a board and steps through its solution", async (t) => {
  const page = await open(t, SIX_MOVES);
  await page.getByRole("button", { name: "Clear" }).press("Enter");
  await page.keyboard.type("1 2 3 4 5 6 7 7");
  await sees(page, "Missing: 8");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(" 8");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Shift+ArrowLeft");
  assert.equal(await drawn(page), "1 2 3 4 5 6 0 7 8");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await sees(page, "Slide 7, 8 left");
  await page.keyboard.press("ArrowRight");
  assert.equal(await drawn(page), SOLVED);
});

test("a hint comes after a slip, and leads to the goal", async (t) => {
  const page = await open(t, SIX_MOVES, { hasTouch: true });
  await press(page, "Play");
  await tile(page, 8).tap();
  await page.keyboard.press("h");
  await sees(page, "Slide 8 right");
  await sees(page, "7 moves to go");
  await press(page, "Undo");
  for (const key of ["Down", "Left", "Down", "Left"]) await page.keyboard.press(`Arrow${key}`);
  await tile(page, 6).click();
  await sees(page, "Solved!");
  await sees(page, "6 moves");
  assert.equal(await drawn(page), SOLVED);
});

test("dragging makes a board unsolvable, and the button mends it", async (t) => {
  const page = await open(t, "#board=1-2-3/4-5-6/7-8-0");
  const cells = page.locator("#editor input");
  await cells.nth(0).dragTo(cells.nth(5));
  await sees(page, "odd number of tile swaps");
  assert.equal(await drawn(page), "6 2 3 4 5 1 7 8 0");
  await press(page, "Swap 1 and 6");
  assert.equal(await drawn(page), SOLVED);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a link shares the board and any goal", async (t) => {
  const page = await open(t, SIX_MOVES);
  await page.getByLabel("Goal").first().selectOption("custom");
  await sees(page, "now the goal");
  await page.getByLabel("Difficulty").selectOption("8");
  await press(page, "Shuffle");
  await page.waitForURL(/board=(?!1-5-2\/7-4-3\/0-8-6).*&goal=1-5-2\/7-4-3\/0-8-6/);
  const shared = await open(t, new URL(page.url()).hash);
  assert.equal(await drawn(shared), await drawn(page));
  await press(shared, "Solve");
  await sees(shared, "8 moves");
});

test("links of the first release open", async (t) => {
  for (const [link, length] of [
    [SIX_MOVES, 6],
    ["#v=1&board=2-8-3/1-6-4/7-0-5&goal=snail", 5],
    ["#v=1&board=1-2-0/3-4-5&goal=first", 2],
    ["#v=1&board=0-1-2-3/&goal=last", 3],
    ["#v=1&board=1-2-3/4-5-6/7-8-0&goal=1-5-2/7-4-3/0-8-6", 6],
  ]) {
    const page = await open(t, link);
    await press(page, "Solve");
    await sees(page, `${length} moves`);
  }
});

test("text from a link or a paste stays text", async (t) => {
  const markup = "1 2/3 <img src=x onerror=alert(1)>";
  const page = await open(t, `#board=${encodeURIComponent(markup)}`);
  await sees(page, "This link holds no puzzle");
  await page.getByLabel("paste a board").fill(markup);
  await press(page, "Load");
  await sees(page, "That is not a board yet");
  assert.match(await page.getByRole("alert").innerText(), /<img src=x/);
  assert.equal(await page.locator("main img").count(), 0);
  await sees(await open(t, "#v=3&board=1-0/"), "newer version");
});

test("a large search can be stopped, and keeps its best solution", async (t) => {
  const page = await open(t, "", { viewport: { width: 360, height: 740 } });
  for (const [label, cells] of [
    ["Rows", 80],
    ["Columns", 400],
  ]) {
    await page.getByRole("combobox", { name: label }).selectOption("20");
    await page
      .locator("#editor input")
      .nth(cells - 1)
      .waitFor();
  }
  await press(page, "Solve");
  await sees(page, /at least [\d,]+ needed/);
  await press(page, "Stop");
  await page.getByRole("slider").press("End");
  assert.equal(await page.locator("#board .home").count(), 399);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a picture covers the tiles", async (t) => {
  const page = await open(t, SIX_MOVES);
  const buffer = await page.screenshot();
  await page.locator("#picture").setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
  await page.waitForFunction(() =>
    getComputedStyle(document.querySelector(".tile")).backgroundImage.includes("blob:"),
  );
  await page.getByLabel("Numbers").uncheck();
  assert.equal(
    await page
      .locator(".tile")
      .first()
      .evaluate((each) => getComputedStyle(each).color),
    "rgba(0, 0, 0, 0)",
  );
});
