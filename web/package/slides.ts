// For the page, which draws moves. It is no part of the package's API.

import { request } from "./request.js";
import type { Board, MoveOptions } from "./types.js";
import { read_slides } from "./wasm/taquin.js";

/** The row, column and letter of each tile that slides. It throws for a move that cannot be made. */
export function readSlides(
  board: Board,
  moves: string,
  options: MoveOptions,
): [number, number, string][] {
  const asked = request(options, ["goal", "notation"], { board, moves });
  return JSON.parse(read_slides(asked)) as [number, number, string][];
}
