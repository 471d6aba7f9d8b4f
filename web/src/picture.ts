/** The user's own picture on the tiles. */

import { element, onClick, onImageChosen, setVariables } from "./dom";
import { amend, change, current } from "./history";
import { addressOf, decoded, drawn, encoded, keepImage } from "./images";
import { notifyFailure } from "./notice";
import type { State } from "./state";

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

export function showPicture({ picture, tab, puzzle: { rows, cols } }: State): void {
  showImage("picture", picture?.image);
  numbers.checked = picture?.hasNumbers ?? true;
  // A lesson's stages name tiles by their numbers.
  numbers.disabled = tab === "learn";
  numbers.checked ||= numbers.disabled;
  document.body.classList.toggle("hides-numbers", !numbers.checked);
  document.body.classList.toggle("has-pieces", picture?.isCut === true);
  // In cells. The board shows the middle of it.
  const aspect = picture?.aspect ?? 1;
  const width = Math.max(cols, rows * aspect);
  setVariables(document.body, { "picture-cols": width, "picture-rows": width / aspect });
}

onImageChosen("choose-picture", async (file) => {
  try {
    const bitmap = await decoded(file);
    const image = await keepImage(await encoded(drawn(bitmap, LONGEST_PIXELS)));
    const picture = { image, aspect: bitmap.width / bitmap.height, hasNumbers: true, isCut: false };
    change({ ...current(), picture });
  } catch (failure) {
    notifyFailure("That picture cannot be used", failure);
  }
});
onClick("remove-picture", () => {
  change({ ...current(), picture: undefined });
  element("choose-picture").focus();
});
numbers.onchange = (): void => {
  const { picture } = current();
  amend({ ...current(), picture: picture && { ...picture, hasNumbers: numbers.checked } });
};
