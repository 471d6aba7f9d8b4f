// The page while it loads, when it cannot, offline, and on a later visit.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { DIST, serve } from "./browser.js";
import { pasteScreenshot } from "./in-page.js";
import * as on from "./visitor.js";
import { address, blankPage, button, keys, open, press, reload, sees, shows } from "./visitor.js";

const { SIX_MOVES, START } = on;

/** Requests for the file wait until the function that this gives is called. */
async function hold(page, file) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/${file}`, (route) => released.then(() => route.continue()));
  return release;
}

test("no control shows before the solver has loaded", async (t) => {
  const page = await blankPage(t);
  const release = await hold(page, "taquin.wasm");
  await page.goto(address + SIX_MOVES, { waitUntil: "commit" });
  await sees(page, "Loading the solver");
  assert.ok(await page.locator("#shuffle").isHidden());
  release();
  await page.locator("main").waitFor();
  await shows(page, START);
});

test("a solver that fails to load is blamed, and not the link", async (t) => {
  const page = await blankPage(t);
  await page.route("**/taquin.wasm", (route) => route.abort(), { times: 1 });
  await page.goto(address + SIX_MOVES);
  await sees(page, "The solver could not be loaded");
  await press(page, "Try again");
  await page.locator("main").waitFor();
  await shows(page, START);
});

test("nothing is called solved before a solution has come", async (t) => {
  const page = await blankPage(t);
  const release = await hold(page, "worker.js");
  await page.goto(address + SIX_MOVES);
  await press(page, "Solve");
  await keys(page, "ArrowRight", "Space");
  for (const name of ["Play the moves", "Next step"])
    await button(page, name).click({ force: true });
  assert.equal(await page.locator("#steps").innerText(), "Working it out…");
  release();
  await sees(page, "Move 0 of 6");
});

test("a visit without an image does not load the reader of images", async (t) => {
  const [page, loaded] = [await blankPage(t), []];
  page.on("request", (request) => loaded.push(request.url().split("/").at(-1)));
  await page.goto(address + SIX_MOVES);
  await press(page, "Solve");
  await sees(page, "shortest possible");
  assert.deepEqual([...new Set(loaded.filter((name) => name.endsWith(".wasm")))], ["taquin.wasm"]);
});

test("tables outlive Stop and a visit, and a damaged one is built again", async (t) => {
  const needsTables = "#v=1&board=6-4-7-8/13-10-5-14/12-15-1-3/2-11-9-0&goal=last";
  const page = await open(t, needsTables);
  /** The time at which each table was stored. */
  const stored = (damages) =>
    page.evaluate(async (damages) => {
      const done = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("taquin-tables"));
      const store = database.transaction("tables", "readwrite").objectStore("tables");
      const [names, tables] = [await done(store.getAllKeys()), await done(store.getAll())];
      for (const name of damages ? names : []) {
        await done(store.put({ blob: new Blob(["damaged"]), time: 0 }, name));
      }
      return Object.fromEntries(names.map((name, at) => [name, tables[at].time]));
    }, damages);
  const prove = async () => {
    await press(page, "Solve");
    await sees(page, "Move 0 of");
    await on.awaitSearch(page);
    await sees(page, "shortest possible");
  };
  const visit = async () => {
    await page.evaluate(() => [sessionStorage, localStorage].forEach((it) => it.clear()));
    await reload(page);
    await prove();
    return [await page.locator("#length").innerText(), await stored(false)];
  };
  const [length, first] = await visit();
  assert.notDeepEqual(first, {});
  await page.goto(address + on.HARD);
  await press(page, "Solve", "Stop");
  await page.goto(address + needsTables);
  await prove();
  const [, second] = await visit();
  assert.deepEqual({ ...second, ...first }, second);
  await stored(true);
  const [lengthAfter, third] = await visit();
  assert.equal(lengthAfter, length);
  assert.ok(Object.values(third).some((time) => time > 0));
});

test("a new build replaces the old, and the page works offline", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "taquin-"));
  cpSync(DIST, folder, { recursive: true });
  const rewrite = (name, edit) =>
    writeFileSync(join(folder, name), edit(readFileSync(join(folder, name), "utf8")));
  const [server, page] = [await serve(folder), await blankPage(t, { serviceWorkers: "allow" })];
  t.after(() => server.close().then(() => rmSync(folder, { recursive: true })));
  await page.goto(server.address + SIX_MOVES);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  rewrite("index.html", (text) => text.replace("Solves any", "Newly solves any"));
  rewrite("service-worker.js", (text) => text.replace(/"\d+ \d+"/, '"next"'));
  await page.reload();
  await sees(page, "Newly solves");
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
  await page.locator("main").waitFor();
  await page.evaluate(pasteScreenshot, { tiles: [1, 2, 3, 4, 5, 6, 7, 0, 8] });
  await shows(page, "1 2 3 4 5 6 7 0 8");

  await server.close();
  await reload(page);
  await page.evaluate(pasteScreenshot, { tiles: START.split(" ").map(Number) });
  await shows(page, START);
  await press(page, "Solve");
  await sees(page, "Move 0 of 6");
});

test("with storage full, a file that has come is still used", async (t) => {
  const page = await open(t, SIX_MOVES, { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page
    .context()
    .serviceWorkers()[0]
    .evaluate(() => {
      Cache.prototype.put = () => {
        self.wasRefused = true;
        return Promise.reject(new DOMException("full", "QuotaExceededError"));
      };
    });
  await page.evaluate(pasteScreenshot, { tiles: [1, 2, 3, 4, 5, 6, 7, 0, 8] });
  await shows(page, "1 2 3 4 5 6 7 0 8");
  assert.ok(
    await page
      .context()
      .serviceWorkers()[0]
      .evaluate(() => self.wasRefused),
  );
});
