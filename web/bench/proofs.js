// Times the page's proofs of random 4x4 boards, each on a first visit: a new worker, and no tables.
// Usage, after web/build: node web/bench/proofs.js [SLOWDOWN] [BOARDS]

import { loadavg } from "node:os";
import { levels } from "../package/dist/index.js";
import { launch, slowDown } from "../test/browser.js";

const [slowdown = 1, boards = 100] = process.argv.slice(2).map(Number);
const { browser, address, close } = await launch();

/** Runs in the page: the seconds from pressing Solve until the search has ended, and its verdict. */
function solveTimed() {
  const [start, part] = [performance.now(), (id) => document.getElementById(id)];
  part("solve").click();
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      const seconds = (performance.now() - start) / 1000;
      if (!part("stop").hidden) return;
      watcher.disconnect();
      part("shorter").click();
      resolve([seconds, part("verdict").textContent]);
    });
    watcher.observe(part("stop"), { attributes: true });
  });
}

const times = [];
for (const { board } of levels(4, boards, { seed: 1 })) {
  const page = await browser.newPage({ reducedMotion: "reduce", serviceWorkers: "block" });
  await slowDown(page, slowdown);
  await page.goto(`${address}#v=1&board=${board.map((row) => row.join("-")).join("/")}`);
  await page.locator("main").waitFor();
  const [seconds, verdict] = await page.evaluate(solveTimed);
  times.push(verdict === "shortest possible" ? seconds * slowdown : Infinity);
  await page.close();
}
await close();

const proven = times.filter(Number.isFinite).sort((a, b) => a - b);
const at = (part) => `${(proven[Math.ceil(part * boards) - 1] ?? Infinity).toFixed(2)} s`;
console.log(`slowed ${slowdown} times, at load ${loadavg()[0].toFixed(1)}:`);
console.log(
  `${proven.length} of ${boards} proven, ${times.filter((it) => it <= 0.5).length} within 0.5 s`,
);
console.log(`median ${at(0.5)}, 90% ${at(0.9)}, 98% ${at(0.98)}, slowest ${at(1)}`);
