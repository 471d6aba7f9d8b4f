/** From a screenshot or a photograph to a puzzle. */

import type { Corners, ImageReading, Unread } from "../../package/image";
import { pasteGoal } from "../actions/goals";
import { takeFailure, takeReading, typeOver } from "../actions/shots";
import { decoded, encoded, imageNamed, keepImage, plainCopy } from "../platform/images";
import { straightened } from "../platform/perspective";
import type { Change } from "../state/change";
import { standardName } from "../state/puzzle";
import { imagesOf, questionOf, type Frame, type State } from "../state/state";
import { act, current, refresh, report } from "../store";
import { Engine } from "./engine";

type Outcome = (state: State) => Change;

const engine = new Engine();
/** The last that began, which alone may end. */
let reading: object | undefined;

export function isReading(): boolean {
  return reading !== undefined;
}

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

/** Shows that it is at work, and then its outcome, unless the user has done something else. */
async function arrive(work: () => Promise<Outcome>): Promise<void> {
  const situation = (): string =>
    questionOf(current(), "play") + current().editing + current().draft?.image;
  const [own, before] = [(reading = {}), situation()];
  refresh();
  scrollTo(0, 0);
  const finish = await work().then(
    (outcome) => (): void => (situation() === before ? void act(outcome) : refresh()),
    (failure) => (): void => report("That image cannot be used", failure),
  );
  if (reading !== own) return;
  reading = undefined;
  finish();
}

function keep(blob: Blob, frame?: Frame): string {
  return keepImage(blob, [...imagesOf(current()), frame?.image ?? "", frame?.finished ?? ""]);
}

async function frameOf(file: Blob, isTurned = false): Promise<Frame> {
  const { blob, width, height } = await plainCopy(file, isTurned);
  return { image: keep(blob), width, height, corners: middleOf(width, height) };
}

/** In the goal's editor, an image shows the goal. */
export function takeImage(file: Blob): Promise<void> {
  const { editing, shot, draft } = current();
  if (editing !== "goal" || draft) return arrive(async () => read(await frameOf(file)));
  return shot ? takeFinished(shot, file) : arrive(async () => readGoal(await frameOf(file)));
}

export function takeFinished(frame: Frame, file: Blob): Promise<void> {
  return arrive(async () =>
    read({ ...frame, finished: keep((await plainCopy(file)).blob, frame) }),
  );
}

export function turn({ image }: Frame): Promise<void> {
  return arrive(async () => read(await frameOf(await imageNamed(image), true)));
}

export function readAgain(frame: Frame): Promise<void> {
  return arrive(() => read(frame));
}

export function cutForTyping(frame: Frame, size: readonly [number, number]): Promise<void> {
  return arrive(async () => {
    const cut = await cutOf(frame, size[1] / size[0]);
    return (state) => typeOver(state, { ...frame, size }, cut);
  });
}

async function cutOf(frame: Frame, aspect: number): Promise<string> {
  const image = await decoded(await imageNamed(frame.image));
  return keep(await encoded(straightened(image, frame.corners, aspect)), frame);
}

async function bytesOf(name: string): Promise<Uint8Array> {
  return new Uint8Array(await (await imageNamed(name)).arrayBuffer());
}

async function see(frame: Frame): Promise<ImageReading | Unread> {
  const { size, blank, corners, isFramed } = frame;
  const finished = frame.finished === undefined ? undefined : await bytesOf(frame.finished);
  const clues = {
    goal: standardName(current().puzzle),
    size,
    blank,
    corners: isFramed ? corners : undefined,
  };
  return engine.call("readForPage", [await bytesOf(frame.image), finished, clues]);
}

async function read(frame: Frame): Promise<Outcome> {
  const seen = await see(frame);
  if ("failure" in seen) return (state) => takeFailure(state, frame, seen);
  const { board, corners } = seen;
  const cut = await cutOf({ ...frame, corners }, (board[0]?.length ?? 1) / board.length);
  return (state) => takeReading(state, frame, seen, cut);
}

async function readGoal(frame: Frame): Promise<Outcome> {
  const seen = await see(frame);
  if ("failure" in seen || seen.picture)
    throw new Error("it shows no numbered board to take as the goal");
  const notice = { title: "", text: "this goal was read from the image, so check each tile" };
  return (state) => ({ ...pasteGoal(state, JSON.stringify(seen.board)), notice });
}
