/** A step in words, such as "Slide 7 down", with an arrow. */

import { create } from "./dom";
import { cellName, hasLikeTiles, type Puzzle } from "../state/puzzle";
import type { Step } from "../state/moves";
import type { Picture } from "../state/state";

/** A longer run is told by the tile that pushes it. */
const MOST_TILES_NAMED = 3;

function arrow(): SVGElement {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  ) as [SVGElement, SVGElement];
  use.setAttribute("href", "#i-arrow");
  svg.append(use);
  return svg;
}

/** `note` goes under the instruction. */
export function stepCard(step: Step, puzzle: Puzzle, picture?: Picture, note = ""): HTMLElement {
  const { direction, cells } = step;
  const tiles = cells.map((cell) => puzzle.tiles[cell]);
  const isUnnumbered = picture?.hasNumbers === false;
  const isNamed = !isUnnumbered && cells.length <= MOST_TILES_NAMED;
  const what = isNamed ? tiles.join(", ") : cells.length > 1 ? `${cells.length} tiles` : "one tile";
  const pusher = isUnnumbered || hasLikeTiles(puzzle.tiles) ? "place" : isNamed ? "none" : "tile";
  const where = {
    place: `from ${cellName(cells.at(-1) ?? 0, puzzle.cols)}`,
    tile: `by pushing ${tiles.at(-1)}`,
    none: "",
  }[pusher];

  const words = create("div", "words");
  const instruction = `Slide ${what} ${direction}`;
  words.append(
    create("span", "", instruction),
    create("small", "", [where, note].filter(Boolean).join(" · ")),
  );
  const card = create("div", `step ${direction}`);
  card.style.setProperty("--letters", String(instruction.length));
  card.append(arrow(), words);
  return card;
}
