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
  const { crop, size, blank, asRead } = options;
  if (crop !== undefined && !image) throw new TypeError("crop: the board is not an image");
  if (!image && !finished) return { board, options, notices: [] };
  const asked = finished ? undefined : (options.goal as BoardOptions["goal"]);
  const seen = readImage(image, finished, { goal: asked, size, blank, crop });
  const { doubtful, notices } = seen;
  if (seen.doubt !== null && !asRead) {
    const reading = { board: seen.board, goal: seen.goal, doubtful };
    throw Object.assign(new Error(seen.doubt), { option: "asRead", reading });
  }
  if (!image) return { board, options: { ...options, goal: seen.board }, notices };
  // The reading has 0 for its blank, and has taken any goal that comes next.
  const goal = (asked === "next" ? undefined : asked) ?? seen.goal ?? undefined;
  const rest = { ...options, crop: undefined, blank: undefined, goal };
  return { board: seen.board, options: rest, doubtful, notices };
}
