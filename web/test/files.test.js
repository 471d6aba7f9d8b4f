// Files are told by their bytes, and an image is read as the page shows it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dropFile } from "./in-page.js";
import * as on from "./visitor.js";
import { open, press, sees, shows } from "./visitor.js";

const TILES = [4, 1, 3, 7, 2, 5, 0, 8, 6];

const drop = (page, bytes, name, type = "") =>
  page.evaluate(dropFile, { bytes: [...Buffer.from(bytes)], name, type });

test("text is text, whatever its name and type", async (t) => {
  const page = await open(t, on.SIX_MOVES);
  await drop(page, '{"board": [[1, 2], [0, 3]]}', "a.json", "application/json");
  await shows(page, "1 2 0 3");
  await drop(page, "1 0\n3 2\n", "board");
  await shows(page, "1 0 3 2");
  await drop(
    page,
    Buffer.from("\ufeff0,1\r\n3,2\r\n", "utf16le"),
    "a.csv",
    "application/vnd.ms-excel",
  );
  await shows(page, "0 1 3 2");
  await drop(page, [1, 2, 0, 0, 0, 0, 9, 200], "a.txt", "text/plain");
  await sees(page, "cannot be used");
  await shows(page, "0 1 3 2");
});

test("any image that the browser shows is read, whatever its type", async (t) => {
  const page = await open(t, on.SIX_MOVES);
  await drop(page, await on.bytesOf(page, { tiles: TILES }), "a.txt", "text/plain");
  await shows(page, TILES.join(" "));
  const tiles = [1, 2, 3, 4, 5, 6, 7, 0, 8].map((tile, cell) => {
    const [x, y] = [40 + 120 * (cell % 3), 40 + 120 * Math.floor(cell / 3)];
    const face = `<rect x="${x}" y="${y}" width="112" height="112" fill="#f0e6d2"/>`;
    return tile ? `${face}<text x="${x + 56}" y="${y + 76}">${tile}</text>` : "";
  });
  const style = 'font-size="56" font-family="sans-serif" font-weight="bold" text-anchor="middle"';
  const back = '<rect width="432" height="432" fill="#20242c"/>';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="432" height="432" ${style}>${back}${tiles.join("")}</svg>`;
  await drop(page, svg, "drawing");
  await shows(page, "1 2 3 4 5 6 7 0 8");
});

/** A WebP file of the extended form, with EXIF data that says to turn it by a quarter. */
function withRotation(webp) {
  const exif = Buffer.from(
    "49492a0008000000" + "0100" + "120103000100000006000000" + "00000000",
    "hex",
  );
  const head = Buffer.from("EXIF....");
  head.writeUInt32LE(exif.length, 4);
  const file = Buffer.concat([webp, head, exif]);
  assert.equal(file.toString("latin1", 12, 16), "VP8X");
  file[20] |= 0x08;
  file.writeUInt32LE(file.length - 8, 4);
  return file;
}

test("the corners lie on the board that the page shows, whatever EXIF says", async (t) => {
  const page = await open(t, on.SIX_MOVES);
  await drop(
    page,
    withRotation(await on.bytesOf(page, { tiles: TILES, type: "image/webp" })),
    "a.webp",
  );
  await shows(page, TILES.join(" "));
  await press(page, "Corners and grid");
  const [aspect, x, y] = await page.evaluate(() => {
    const [frame, corner] = ["#frame", "#frame button"].map(
      (it) => document.querySelector(it).style,
    );
    return [
      frame.getPropertyValue("--aspect"),
      ...["--x", "--y"].map((it) => corner.getPropertyValue(it)),
    ];
  });
  // The board begins at 60, 200 of 480 by 800, if the browser leaves it unturned.
  const [left, top] = aspect < 1 ? [60 / 480, 200 / 800] : [600 / 800, 60 / 480];
  assert.ok(Math.hypot(x - left, y - top) < 0.03, `${x}, ${y}`);
});
