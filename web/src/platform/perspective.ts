/** The geometry of a board that is seen at an angle. */

import type { Corners, Point } from "../../package/image";
import { blank, drawn, type Decoded } from "./images";

/** The straightened board's longer side. */
const CUT_PIXELS = 900;
/** A photograph is scaled down to this first, since phones allow only small canvases. */
const MOST_SOURCE_PIXELS = 2600;

/** Maps the unit square onto the corners, keeping straight lines straight. */
export function projection(corners: Corners): (across: number, down: number) => Point {
  const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = corners;
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - skewY * (x3 - x2)) / area;
  const h = (skewY * (x1 - x2) - skewX * (y1 - y2)) / area;
  return (across, down) => {
    const depth = g * across + h * down + 1;
    return [
      (x0 + (x1 - x0 + g * x1) * across + (x3 - x0 + h * x3) * down) / depth,
      (y0 + (y1 - y0 + g * y1) * across + (y3 - y0 + h * y3) * down) / depth,
    ];
  };
}

/** Whether they go clockwise around a shape without a dent. */
export function isConvex(corners: Corners): boolean {
  return corners.every(([x, y], at) => {
    const [nextX, nextY] = corners[(at + 1) % corners.length] as Point;
    const [lastX, lastY] = corners.at(at - 1) as Point;
    return (nextX - x) * (lastY - y) - (nextY - y) * (lastX - x) > 0;
  });
}

/** The board alone, seen from the front. `aspect` is its width over its height. */
export function straightened(
  image: Decoded,
  corners: Corners,
  aspect: number,
): CanvasRenderingContext2D {
  const whole = drawn(image, MOST_SOURCE_PIXELS);
  const source = whole.getImageData(0, 0, whole.canvas.width, whole.canvas.height);
  const width = Math.ceil(CUT_PIXELS * Math.min(1, aspect));
  const cut = new ImageData(width, Math.ceil(width / aspect));
  const [from, to] = [new Uint32Array(source.data.buffer), new Uint32Array(cut.data.buffer)];
  const [project, scale] = [projection(corners), source.width / image.width];
  const within = (at: number, pixels: number): number =>
    Math.max(0, Math.min(pixels - 1, Math.floor(at * scale)));
  for (let row = 0; row < cut.height; row++) {
    for (let col = 0; col < width; col++) {
      const [x, y] = project((col + 0.5) / width, (row + 0.5) / cut.height);
      const pixel = within(y, source.height) * source.width + within(x, source.width);
      to[row * width + col] = from[pixel] ?? 0;
    }
  }
  const context = blank(width, cut.height);
  context.putImageData(cut, 0, 0);
  return context;
}
