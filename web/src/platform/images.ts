/** The user's images, by the names that a state has for them. They stay in this browser. */

import { BlobStore } from "./blob-store";

/** About ten photographs, for undo to return to. */
const MOST_BYTES = 48 << 20;
/** Phones allow no larger canvas. A larger photograph is scaled down to the side below. */
const MOST_PIXELS = 16e6;
const LONGEST_COPY_PIXELS = 2600;
/** Beyond this, a photograph takes seconds and tens of megabytes as a PNG. */
const MOST_PHOTO_PNG_PIXELS = 4e6;
const PHOTO_QUALITY = 0.95;

export type Decoded = HTMLImageElement;

const store = new BlobStore("images", MOST_BYTES);
const addresses = new Map<string, string>();

/** It may take the room of others, but not of those that are `inUse`. */
export function keepImage(blob: Blob, inUse: readonly string[]): string {
  const name = Math.random().toString(36).slice(2);
  store.put(name, blob, inUse);
  return name;
}

export async function imageNamed(name: string): Promise<Blob> {
  const blob = (await store.all()).get(name);
  if (!blob) throw new Error("this browser no longer has the image: choose it again");
  return blob;
}

export async function addressOf(name: string): Promise<string> {
  const address = addresses.get(name) ?? URL.createObjectURL(await imageNamed(name));
  addresses.set(name, address);
  return address;
}

/** As the browser shows it. It tells any format but SVG by the bytes. */
export async function decoded(file: Blob): Promise<Decoded> {
  const isSvg = /^\s*<[^]*<?svg[\s>]/.test(await file.slice(0, 1000).text());
  const image = new Image();
  try {
    await new Promise((onload, onerror) => {
      const src = URL.createObjectURL(
        file.slice(0, file.size, isSvg ? "image/svg+xml" : "image/png"),
      );
      Object.assign(image, { onload, onerror, src });
    });
    return image;
  } catch {
    throw new Error("this browser cannot show it: try a PNG or JPEG file");
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** It is scaled down to `mostPixels` on its longer side. */
export function drawn(image: Decoded, mostPixels = Infinity): CanvasRenderingContext2D {
  const scale = Math.min(1, mostPixels / Math.max(image.width, image.height));
  const context = blank(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return context;
}

export function blank(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext(
    "2d",
  );
  if (!context) throw new Error("the image is too large for this browser");
  return context;
}

export function encoded({ canvas }: CanvasRenderingContext2D, type = "image/png"): Promise<Blob> {
  return new Promise((resolve, reject) => {
    const take = (blob: Blob | null): void =>
      blob ? resolve(blob) : reject(new Error("the image is too large"));
    canvas.toBlob(take, type, PHOTO_QUALITY);
  });
}

function turned({ canvas }: CanvasRenderingContext2D): CanvasRenderingContext2D {
  const context = blank(canvas.height, canvas.width);
  context.setTransform(0, 1, -1, 0, canvas.height, 0);
  context.drawImage(canvas, 0, 0);
  return context;
}

/**
 * The pixels that the browser shows for a file, or those turned clockwise. The page and the reader
 * both get this copy, so they cannot differ over a format or a rotation.
 */
export async function plainCopy(
  file: Blob,
  isTurned = false,
): Promise<{ blob: Blob; width: number; height: number }> {
  const image = await decoded(file);
  const upright = drawn(
    image,
    image.width * image.height > MOST_PIXELS ? LONGEST_COPY_PIXELS : Infinity,
  );
  const copy = isTurned ? turned(upright) : upright;
  const { width, height } = copy.canvas;
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isLargePhoto = first === 0xff && second === 0xd8 && width * height > MOST_PHOTO_PNG_PIXELS;
  return { blob: await encoded(copy, isLargePhoto ? "image/jpeg" : "image/png"), width, height };
}
