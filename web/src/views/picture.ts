/** The user's own picture on the tiles. */

import { removePicture, showNumbers, usePicture } from "../actions/pictures";
import { addressOf, decoded, drawn, encoded, keepImage } from "../platform/images";
import { imagesOf, pictureOf, type State } from "../state/state";
import { act, current, report } from "../store";
import { element, onClick, onFileChosen, setVariables } from "./dom";

/** Sharp on the largest board that the page draws. */
const LONGEST_PIXELS = 1400;

const numbers = element<HTMLInputElement>("numbers");
const shown = new Map<string, string | undefined>();

/** Gives the style sheet an image as `--variable`, and the body a class once it is there. */
export function showImage(variable: "picture" | "cut" | "shot", name: string | undefined): void {
  if (shown.get(variable) === name) return;
  shown.set(variable, name);
  const use = (address?: string): void => {
    if (shown.get(variable) !== name) return;
    setVariables(document.body, { [variable]: address ? `url("${address}")` : "none" });
    document.body.classList.toggle(`has-${variable}`, address !== undefined);
  };
  use();
  // Without its image, a board still has its numbers.
  if (name) addressOf(name).then(use, () => use());
}

export function showPicture(state: State): void {
  const [picture, { rows, cols }] = [pictureOf(state), state.puzzle];
  showImage("picture", picture?.image);
  // A lesson's stages name tiles by their numbers.
  numbers.disabled = state.tab === "learn";
  numbers.checked = numbers.disabled || (picture?.hasNumbers ?? true);
  document.body.classList.toggle("hides-numbers", !numbers.checked);
  document.body.classList.toggle("has-pieces", state.pieces !== undefined);
  // In cells. The board shows the middle of it.
  const aspect = picture?.aspect ?? 1;
  const width = Math.max(cols, rows * aspect);
  setVariables(document.body, { "picture-cols": width, "picture-rows": width / aspect });
}

onFileChosen("choose-picture", async (file) => {
  try {
    const image = await decoded(file);
    const name = keepImage(await encoded(drawn(image, LONGEST_PIXELS)), imagesOf(current()));
    act(usePicture, name, image.width / image.height);
  } catch (failure) {
    report("That picture cannot be used", failure);
  }
});
onClick("remove-picture", () => {
  act(removePicture);
  element("choose-picture").focus();
});
numbers.onchange = (): void => void act(showNumbers, numbers.checked);
