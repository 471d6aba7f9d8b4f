// The package in a project that Vite serves.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { build, createServer, preview } from "vite";
import { blankPage } from "./visitor.js";

const PAGE = `<script type="module">
  import { loadImageReader, solve } from "taquin";
  await loadImageReader();
  document.title = solve("1 5 2/7 4 3/0 8 6").moves;
</script>`;

function project(t) {
  const root = mkdtempSync(join(tmpdir(), "taquin-"));
  t.after(() => rmSync(root, { recursive: true }));
  for (const name of ["package.json", "dist"]) {
    cpSync(
      new URL(`../package/${name}`, import.meta.url),
      join(root, "node_modules/taquin", name),
      { recursive: true },
    );
  }
  writeFileSync(join(root, "package.json"), "{}");
  writeFileSync(join(root, "index.html"), PAGE);
  const place = { host: "127.0.0.1" };
  return { root, logLevel: "error", server: place, preview: place };
}

async function titleAt(t, server) {
  try {
    const page = await blankPage(t);
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction(() => document.title);
    return await page.title();
  } finally {
    await server.close();
  }
}

test("the package loads under the dev server, with no settings", async (t) => {
  const server = await createServer(project(t));
  assert.equal(await titleAt(t, await server.listen()), "DLDLUU");
});

test("the package loads in a build", async (t) => {
  const settings = project(t);
  await build(settings);
  assert.equal(await titleAt(t, await preview(settings)), "DLDLUU");
});
