/** The user's images, by the names that a state has for them. They stay in this browser. */

import { BlobStore } from "./blob-store";

/** About ten photographs, for undo to return to. */
const MOST_BYTES = 48 << 20;
/** The solver reads these itself. Any other that the browser knows is turned into a PNG. */
const READABLE = ["image/png", "image/jpeg", "image/webp"];
/** A larger photograph is scaled down, since decoding it again would strain a phone's memory. */
const MOST_PIXELS_READ = 16e6;
const LONGEST_COPY_PIXELS = 2600;

const store = new BlobStore("images", MOST_BYTES);
const addresses = new Map<string, string>();

export async function keepImage(blob: Blob): Promise<string> {
  const name = Math.random().toString(36).slice(2);
  // A file on disk may be moved or changed later.
  store.put(name, new Blob([await blob.arrayBuffer()], { type: blob.type }));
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

export async function decoded(blob: Blob): Promise<ImageBitmap> {
  try {
    return await createImageBitmap(blob);
  } catch {
    throw new Error("try a PNG, JPEG or WebP file");
  }
}

/** It is scaled down to `mostPixels` on its longer side. */
export function drawn(image: ImageBitmap, mostPixels = Infinity): CanvasRenderingContext2D {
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

export function encoded({ canvas }: CanvasRenderingContext2D): Promise<Blob> {
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("the image is too large")))),
  );
}

/** The image in a form and of a size that the reader takes. */
export async function readable(file: Blob): Promise<{ blob: Blob; width: number; height: number }> {
  const bitmap = await decoded(file);
  const { width, height } = bitmap;
  if (READABLE.includes(file.type) && width * height <= MOST_PIXELS_READ) {
    return { blob: file, width, height };
  }
  const copy = drawn(bitmap, LONGEST_COPY_PIXELS);
  return { blob: await encoded(copy), width: copy.canvas.width, height: copy.canvas.height };
}
