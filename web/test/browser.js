// The built page, served on loopback, in a real browser: Chromium, or with BROWSER=firefox, Firefox.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";
import { chromium, firefox } from "playwright-core";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const isChromium = process.env.BROWSER !== "firefox";
/** Tiles must not glide. A stock Firefox cannot emulate media, and is told so as it starts. */
export const MEDIA = isChromium
  ? { reducedMotion: "reduce" }
  : { reducedMotion: null, colorScheme: null, forcedColors: null, contrast: null };

/** The first of `names` on the path, unless the environment's `variable` names another. */
export function find(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`put ${names[0]} on PATH, or name it in ${variable}`);
  return found;
}

export async function serve(servedir = DIST) {
  const server = await context({});
  const { port } = await server.serve({ servedir, host: "127.0.0.1", port: 0 });
  return { address: `http://127.0.0.1:${port}/`, close: () => server.dispose() };
}

export async function launch() {
  const server = await serve();
  const browser = await (isChromium
    ? chromium.launch({
        executablePath: find("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
        args: ["--disable-quic"],
      })
    : firefox.launch({
        channel: "moz-firefox",
        executablePath: find("FIREFOX", "firefox-esr", "firefox"),
        firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
      }));
  const close = () => Promise.all([browser.close(), server.close()]);
  return { browser, address: server.address, close };
}
