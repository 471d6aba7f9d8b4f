/** The user's own picture on the tiles. It stays in this browser. */

import { element, setVariables } from "./dom";
import { notifyFailure } from "./notice";

const LONGEST_PIXELS = 1400;

export class Picture {
  #image: ImageBitmap | undefined;
  #shape = 1;
  #address = "";

  constructor() {
    const input = element<HTMLInputElement>("picture");
    const numbers = element<HTMLInputElement>("numbers");
    element("choose-picture").onclick = (): void => input.click();
    input.onchange = async (): Promise<void> => {
      const file = input.files?.[0];
      try {
        if (file) this.#use(await createImageBitmap(file));
      } catch {
        notifyFailure("That picture cannot be used", "try a JPEG, PNG or WebP file");
      }
      input.value = "";
    };
    numbers.onchange = (): void =>
      void document.body.classList.toggle("hides-numbers", !numbers.checked);
    element("remove-picture").onclick = (): void => {
      this.#use(undefined);
      element("choose-picture").focus();
    };
  }

  /** `shape` is the board's width over its height. */
  fit(shape: number): void {
    if (shape === this.#shape) return;
    this.#shape = shape;
    this.#use(this.#image);
  }

  /** Crops the middle of the picture to the board's shape. */
  #use(image: ImageBitmap | undefined): void {
    this.#image = image;
    document.body.classList.toggle("has-picture", image !== undefined);
    if (!image) return;
    const canvas = document.createElement("canvas");
    canvas.width = LONGEST_PIXELS * Math.min(1, this.#shape);
    canvas.height = LONGEST_PIXELS / Math.max(1, this.#shape);
    const scale = Math.max(canvas.width / image.width, canvas.height / image.height);
    const [width, height] = [image.width * scale, image.height * scale];
    const [left, top] = [(canvas.width - width) / 2, (canvas.height - height) / 2];
    canvas.getContext("2d")?.drawImage(image, left, top, width, height);
    canvas.toBlob((blob) => {
      if (!blob) return;
      URL.revokeObjectURL(this.#address);
      this.#address = URL.createObjectURL(blob);
      setVariables(element("stage"), { picture: `url("${this.#address}")` });
    });
  }
}
