// The built page, served on loopback, in real Chromium.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";
import { chromium } from "playwright-core";

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!process.env.CHROMIUM && !found)
    throw new Error("put chromium on PATH, or name it in CHROMIUM");
  return process.env.CHROMIUM ?? found;
}

export async function launch() {
  const server = await context({});
  const servedir = fileURLToPath(new URL("../dist", import.meta.url));
  const { port } = await server.serve({ servedir, host: "127.0.0.1", port: 0 });
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-quic"],
  });
  const close = () => Promise.all([browser.close(), server.dispose()]);
  return { browser, address: `http://127.0.0.1:${port}/`, close };
}
