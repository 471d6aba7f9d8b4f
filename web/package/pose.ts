// Turns the images among a call's arguments into boards.

import { imageOf, readImage } from "./image.js";
import type { Cell, ImageOptions, PuzzleInput } from "./types.js";

interface Posed {
  board: PuzzleInput;
  options: ImageOptions;
  /** Only if the board was an image. */
  doubtful?: Cell[];
  notices: string[];
}

export function withoutImages(board: PuzzleInput, options: ImageOptions): Posed {
  const [image, finished] = [imageOf(board), imageOf(options.goal)];
  const { crop, size: sides } = options;
  if (crop !== undefined && !image) throw new TypeError("crop: the board is not an image");
  const size = Array.isArray(sides) ? sides.join("x") : sides?.toString();
  if (image) {
    const { board, goal, doubtful, notices } = readImage(image, finished, { size, crop });
    const asked = finished ? undefined : options.goal;
    const plain = { ...options, crop: undefined, goal: asked ?? goal ?? undefined };
    return { board, options: plain, doubtful, notices };
  }
  if (!finished) return { board, options, notices: [] };
  const { board: goal, doubtful, notices } = readImage(finished, undefined, { size });
  const doubts = doubtful.map(([row, col]) => `check row ${row + 1}, column ${col + 1}`);
  const said = [...notices, ...doubts].map((notice) => `goal: ${notice}`);
  return { board, options: { ...options, goal }, notices: said };
}
