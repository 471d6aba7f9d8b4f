// For the page, which draws moves. It is no part of the package's API.

import { request } from "./request.js";
import type { Board, MoveOptions, Slide } from "./types.js";
import { read_slides } from "./wasm/taquin.js";

/** Reads moves in any notation. It throws for a move that cannot be made. */
export function readSlides(board: Board, moves: string, options: MoveOptions): Slide[] {
  const asked = request(options, ["goal", "notation"], { board, moves });
  return JSON.parse(read_slides(asked)) as Slide[];
}
