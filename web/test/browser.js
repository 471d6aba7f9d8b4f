// The built page, served on loopback, in Chromium.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";
import { chromium } from "playwright-core";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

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

/** Chromium cannot throttle a worker. To the solver, a fast clock is the same as a slow processor. */
export function slowDown(page, times) {
  return page.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    const clock = `{const now = performance.now.bind(performance); performance.now = () => ${times} * now();}`;
    await route.fulfill({ response, body: clock + (await response.text()) });
  });
}

export async function launch() {
  const server = await serve();
  const browser = await chromium.launch({
    executablePath: find("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-quic"],
  });
  const close = () => Promise.all([browser.close(), server.close()]);
  return { browser, address: server.address, close };
}
