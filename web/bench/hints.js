// Times the first hint on random 5x5 boards, each with walls of its own.
// Usage, after web/build: node web/bench/hints.js [BOARDS]

import { loadavg } from "node:os";
import { generate, hint } from "../package/dist/index.js";

const [boards = 200] = process.argv.slice(2).map(Number);
const MOST_WALLS = 5;

const times = [];
for (let seed = 1; times.length < boards; seed++) {
  const isWall = (tile) => tile > 0 && tile <= 1 + (seed % MOST_WALLS);
  const places = generate(5, { seed }).flat();
  let tile = 0;
  const goal = places.map((it) => (isWall(it) ? -2 : it && ++tile));
  const board = generate(5, { goal, seed });
  const start = performance.now();
  if (hint(board, { goal })) times.push(performance.now() - start);
}

const [first, sorted] = [times[0], times.toSorted((a, b) => a - b)];
const at = (part) => `${sorted[Math.ceil(part * boards) - 1].toFixed(0)} ms`;
console.log(`${boards} boards, at load ${loadavg()[0].toFixed(1)}: first ${first.toFixed(0)} ms`);
console.log(`median ${at(0.5)}, 90% ${at(0.9)}, 99% ${at(0.99)}, slowest ${at(1)}`);
