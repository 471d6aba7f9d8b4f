// Turns the images among a call's arguments into boards.

import { imageOf, readImage } from "./image.js";
import type { BoardOptions, Cell, ImageOptions, PuzzleInput } from "./types.js";

interface Posed {
  board: PuzzleInput;
  options: ImageOptions;
  /** Only if the board was an image. */
  doubtful?: Cell[];
  notices: string[];
}

export function withoutImages(board: PuzzleInput, options: ImageOptions): Posed {
  const [image, finished] = [imageOf(board), imageOf(options.goal)];
  const { crop, size } = options;
  if (crop !== undefined && !image) throw new TypeError("crop: the board is not an image");
  if (!image && !finished) return { board, options, notices: [] };
  const asked = finished ? undefined : (options.goal as BoardOptions["goal"]);
  const seen = readImage(image, finished, { goal: asked, size, crop });
  const { doubtful, notices } = seen;
  if (!image) return { board, options: { ...options, goal: seen.board }, notices };
  const goal = asked ?? seen.goal ?? undefined;
  return { board: seen.board, options: { ...options, crop: undefined, goal }, doubtful, notices };
}
