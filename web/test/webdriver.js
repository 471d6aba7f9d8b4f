// The main jobs in WebKit, which needs a display, or with BROWSER=firefox in Firefox.
// Playwright cannot drive their stock builds, so this speaks WebDriver itself.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { find, serve } from "./browser.js";
import { drawnTiles, pasteScreenshot } from "./in-page.js";

const SOLVED = "1 2 3 4 5 6 7 8 0";
const [LEFT, RIGHT, DOWN, CONTROL] = ["\uE012", "\uE014", "\uE015", "\uE009"];

async function eventually(check) {
  for (let tries = 1200; ; tries--) {
    try {
      return await check();
    } catch (failure) {
      if (tries === 0) throw failure;
      await sleep(100);
    }
  }
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

const [server, port] = [await serve(), await freePort()];
const isFirefox = process.env.BROWSER === "firefox";
const [program, ...flags] = isFirefox
  ? [find("GECKODRIVER", "geckodriver"), "--binary", find("FIREFOX", "firefox-esr", "firefox")]
  : [find("WEBKIT_DRIVER", "WebKitWebDriver")];
const env = { ...process.env, MOZ_HEADLESS: "1" };
const driver = spawn(program, [...flags, `--port=${port}`], { env, stdio: "ignore" });
process.on("exit", () => driver.kill());

async function send(path, body, method = "POST") {
  const address = `http://127.0.0.1:${port}/session${path}`;
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(address, { method, headers, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
  return value;
}

const { sessionId } = await eventually(() => send("", { capabilities: {} }));
const command = (name, body = {}) => send(`/${sessionId}/${name}`, body);
after(async () => {
  await send(`/${sessionId}`, undefined, "DELETE");
  driver.kill();
  await server.close();
});

const run = (work, ...args) =>
  command("execute/sync", { script: `return (${work})(...arguments)`, args });
const sees = (text) =>
  eventually(async () => assert.match(await run(() => document.body.innerText), text));
const shows = (tiles) => eventually(async () => assert.equal(await run(drawnTiles), tiles));

async function click(...ids) {
  for (const id of ids) {
    const found = await command("element", { using: "css selector", value: `#${id}` });
    await command(`element/${Object.values(found)[0]}/click`);
  }
}

function type(text) {
  const strokes = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
  return command("actions", {
    actions: [{ type: "key", id: "keys", actions: [...text].flatMap(strokes) }],
  });
}

function typeWithControl(key) {
  const actions = [
    ["keyDown", CONTROL],
    ["keyDown", key],
    ["keyUp", key],
    ["keyUp", CONTROL],
  ];
  const keys = actions.map(([type, value]) => ({ type, value }));
  return command("actions", { actions: [{ type: "key", id: "keys", actions: keys }] });
}

/** A finger comes down in the middle of an element, and goes `left` pixels before it lifts. */
async function touch(selector, left = 0) {
  const [x, y] = await run((selector) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  }, selector);
  const actions = [
    { type: "pointerMove", x, y },
    { type: "pointerDown", button: 0 },
    ...(left ? [{ type: "pointerMove", x: x - left, y, duration: 50 }] : []),
    { type: "pointerUp", button: 0 },
  ];
  const parameters = { pointerType: "touch" };
  await command("actions", { actions: [{ type: "pointer", id: "finger", parameters, actions }] });
}

async function open() {
  await command("url", { url: "about:blank" });
  await command("url", { url: `${server.address}#v=1&board=1-5-2/7-4-3/0-8-6&goal=last` });
  await sees(/Solve this board/);
}

test("a board is typed, solved and followed, across a reload", async () => {
  await open();
  await click("type");
  await type("1, 2, 3, 4, 0, 6, 7, 5, 8");
  await click("solve");
  await sees(/shortest possible/);
  await click("next");
  await command("refresh");
  await sees(/Move 1 of 2/);
  await click("toggle");
  await shows(SOLVED);
});

test("a shuffle is undone by Back, and a lesson is given", async () => {
  await open();
  await click("shuffle");
  await command("back");
  await shows("1 5 2 7 4 3 0 8 6");
  await click("tab-learn");
  await sees(/\d stages/);
});

test("more quick moves than Safari allows addresses are all kept", async () => {
  await open();
  await click("tab-play");
  await type((LEFT + RIGHT).repeat(60) + DOWN);
  await click("hint");
  await sees(/121 moves[^]*5 moves to go/);
  await eventually(async () => assert.match(await run(() => location.hash), /moves=(LR){60}D&/));
});

test("a screenshot goes from paste to solved", async () => {
  await open();
  await run(pasteScreenshot, { tiles: [4, 1, 3, 7, 2, 5, 0, 8, 6] });
  await shows("4 1 3 7 2 5 0 8 6");
  await click("solve");
  await sees(/shortest possible/);
  await click("toggle");
  await shows(SOLVED);
});

test("a finger corrects a board, and swipes a tile", async () => {
  await open();
  await run(() => addEventListener("pointerdown", (it) => (window.pointer = it.pointerType)));
  await touch("#editor .tile:nth-child(7)");
  await sees(/the tile for the outlined cell/);
  await touch("#keys button:nth-child(8)");
  await shows("1 5 2 7 4 3 8 0 6");
  await touch("#tab-play");
  await sees(/0 moves/);
  await touch("#board .tile:last-child", 60);
  await shows("1 5 2 7 4 3 8 6 0");
  // WebKitGTK's driver makes the same strokes with a mouse.
  if (isFirefox) assert.equal(await run(() => window.pointer), "touch");
});

test("a link goes to the clipboard, and is pasted back", async () => {
  await open();
  await click("share");
  await sees(/Copied/);
  await click("type");
  await shows("0 0 0 0 0 0 0 0 0");
  await typeWithControl("v");
  await shows("1 5 2 7 4 3 0 8 6");
});

test("the plain address has the last game, and a failed image leaves it alone", async () => {
  await open();
  await click("tab-play");
  await type(DOWN);
  await command("url", { url: "about:blank" });
  await command("url", { url: server.address });
  await sees(/1 move/);
  await run(pasteScreenshot, { tiles: [] });
  await sees(/No board was read/);
  await click("drop-shot");
  await shows("1 5 2 0 4 3 7 8 6");
});
