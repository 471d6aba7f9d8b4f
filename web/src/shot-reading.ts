/** From a screenshot or a photograph to a puzzle. */

import type { Corners, ImageReading } from "../package/image";
import { element } from "./dom";
import { Engine } from "./engine";
import { current, replace } from "./history";
import { decoded, encoded, imageNamed, keepImage, readable } from "./images";
import { notifyAll, notifyFailure } from "./notice";
import { straightened } from "./perspective";
import { goalOf } from "./puzzle";
import { bequeathed, inheriting, lostGoal, readPuzzle, resized } from "./reading";
import { emptied, questionOf, replaced, type Shot, type State } from "./state";

const engine = new Engine();
/** Counts the readings, of which only the last may end. */
let readings = 0;

/** Where to begin marking a board that is not found: the largest square in the image's middle. */
function middleOf(width: number, height: number): Corners {
  const side = Math.min(width, height);
  const [left, top] = [(width - side) / 2, (height - side) / 2];
  return [
    [left, top],
    [left + side, top],
    [left + side, top + side],
    [left, top + side],
  ];
}

/** Shows that it is at work, and then its state, unless the user has done something else. */
async function arrive(work: () => Promise<[State, string[]]>): Promise<void> {
  const [reading, question] = [++readings, questionOf(current())];
  element("reading").hidden = false;
  scrollTo(0, 0);
  try {
    const [state, notices] = await work();
    if (reading !== readings || question !== questionOf(current())) return;
    replace(state);
    notifyAll(notices);
  } catch (failure) {
    if (reading === readings) notifyFailure("That image cannot be used", failure);
  } finally {
    if (reading === readings) element("reading").hidden = true;
  }
}

export function takeImage(file: Blob): Promise<void> {
  return arrive(async () => {
    const { blob, width, height } = await readable(file);
    const image = await keepImage(blob);
    return read({ image, width, height, corners: middleOf(width, height), doubtful: [] });
  });
}

export function takeFinished(shot: Shot, file: Blob): Promise<void> {
  return arrive(async () => {
    const { blob } = await readable(file);
    return read({ ...shot, finished: await keepImage(blob) });
  });
}

export function readAgain(shot: Shot): Promise<void> {
  // Corners that were neither found nor moved say nothing about where the board is.
  const isFramed = shot.isFramed || shot.cut !== undefined;
  return arrive(() => read({ ...shot, isFramed }));
}

/** For an image that cannot be read: an empty grid over it. */
export function typeOver(shot: Shot, [rows, cols]: [number, number]): Promise<void> {
  return arrive(async () => {
    const cut = await cutOf(shot, cols / rows);
    const [old, puzzle] = [current(), resized(bequeathed(current()), rows, cols)];
    const bare = { ...shot, cut, doubtful: [], failure: undefined, isPicture: false };
    return [{ ...emptied(old, puzzle), shot: bare }, lostGoal(bequeathed(old), puzzle)];
  });
}

async function cutOf({ image, corners }: Shot, aspect: number): Promise<string> {
  const bitmap = await decoded(await imageNamed(image));
  return keepImage(await encoded(straightened(bitmap, corners, aspect)));
}

async function bytesOf(name: string): Promise<Uint8Array> {
  return new Uint8Array(await (await imageNamed(name)).arrayBuffer());
}

async function read(shot: Shot): Promise<[State, string[]]> {
  const image = await bytesOf(shot.image);
  const finished = shot.finished === undefined ? undefined : await bytesOf(shot.finished);
  const goal = goalOf(bequeathed(current()));
  const clues = { goal, size: shot.size, corners: shot.isFramed ? shot.corners : undefined };
  try {
    return await stateOf(shot, await engine.call("readImage", [image, finished, clues]));
  } catch (failure) {
    // A finished picture that does not fit takes nothing away from the reading before it.
    if (shot.finished !== current().shot?.finished && shot.finished) throw failure;
    const old = current();
    const unread = { ...shot, cut: undefined, doubtful: [], failure: (failure as Error).message };
    return [{ ...replaced(old, old.puzzle), editing: "shot", shot: unread }, []];
  }
}

async function stateOf(given: Shot, reading: ImageReading): Promise<[State, string[]]> {
  const { board, goal, corners, picture: isPicture } = reading;
  const [old, rows, cols] = [current(), board.length, board[0]?.length ?? 0];
  const puzzle = goal ? readPuzzle(board, { goal }) : inheriting(board, bequeathed(old));
  const cut = await cutOf({ ...given, corners }, cols / rows);
  const doubtful = reading.doubtful.map(([row, col]) => row * cols + col);
  const shot = { ...given, corners, cut, doubtful, isPicture, failure: undefined };
  const state = { ...replaced(old, puzzle), shot };
  const picture = { image: cut, aspect: cols / rows, hasNumbers: false, isCut: true };
  // The reader's own notices name the board and its doubtful cells, which the page shows.
  const notices = goal ? [] : lostGoal(bequeathed(old), puzzle);
  return [isPicture ? { ...state, picture } : state, notices];
}
