// The reader of images. It is a WebAssembly file of its own, which most callers never need.

import { bytesOf, sourceOf } from "./files.js";
import { request } from "./request.js";
import type { Board, BoardOptions, Cell } from "./types.js";
import init, { initSync, read, read_for_page } from "./wasm/taquin-image.js";

export type Point = [number, number];
/** Clockwise from the top left, in pixels. */
export type Corners = [Point, Point, Point, Point];

/** What is known of the board. A reading that cannot reach the goal is taken for a misreading. */
export interface Clues extends BoardOptions {
  crop?: readonly number[];
}

/** Why an image gives no board, and the grid that it seems to show. */
export interface Unread {
  failure:
    "noBoard" | "several" | "otherSize" | "wrongNumbers" | "noGap" | "noPicture" | "otherPicture";
  size: [number, number] | null;
}

export interface ImageReading {
  board: Board;
  /** What a picture puzzle or a finished image shows it to be. */
  goal: Board | null;
  doubtful: Cell[];
  /** Why it may not be answered as it stands. */
  doubt: string | null;
  corners: Corners;
  picture: boolean;
  notices: string[];
}

/** Of PNG, JPEG and WebP. Each repeats a byte, so no list of different tiles begins like one. */
const SIGNATURES = ["\x89PNG\r\n\x1a\n", "\xff\xd8\xff", "RIFF"];
/** More bytes than this cannot be different tiles, so they are a file. */
const MOST_TILES = 256;
const file = new URL("./taquin-image.wasm", import.meta.url);
let isLoaded = false;

/** In a browser, it must have finished before a call is given an image. Node needs no such step. */
export async function loadImageReader(): Promise<void> {
  const exported = new URL("taquin/taquin-image.wasm", import.meta.url);
  if (!isLoaded) await init({ module_or_path: await sourceOf(file, exported) });
  isLoaded = true;
}

/** The bytes of `input`, if it is an image and not a list of tiles. */
export function imageOf(input: unknown): Uint8Array | undefined {
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  if (!(input instanceof Uint8Array)) return undefined;
  const begins = (signature: string): boolean =>
    [...signature].every((byte, at) => byte.charCodeAt(0) === input[at]);
  return SIGNATURES.some(begins) || input.length > MOST_TILES ? input : undefined;
}

/** Without an `image`, the board is the one that `finished` shows. */
export function readImage(
  image: Uint8Array | undefined,
  finished: Uint8Array | undefined,
  clues: Clues,
): ImageReading {
  if (!isLoaded) {
    const module = bytesOf(file);
    if (!module) throw new Error("to read an image, first await loadImageReader()");
    initSync({ module });
    isLoaded = true;
  }
  const asked = request(clues, ["goal", "size", "blank", "crop"], {});
  return JSON.parse(read(image, finished, asked)) as ImageReading;
}

/** For the page, once the reader is loaded. It is no part of the package's API. */
export function readForPage(
  image: Uint8Array,
  finished: Uint8Array | undefined,
  clues: BoardOptions & { corners?: Corners },
): ImageReading | Unread {
  const asked = request(clues, ["goal", "size", "blank", "corners"], {});
  return JSON.parse(read_for_page(image, finished, asked)) as ImageReading | Unread;
}
