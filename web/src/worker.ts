/** Runs the solver off the page's thread. */

import { check, levels, loadImageReader, solve } from "taquin";
import type { BoardInput, Progress, SolveOptions } from "taquin";
import { readForPage } from "../package/image";
import { keep_tables } from "../package/wasm/taquin.js";
import type { Call, Reply } from "./work/engine";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

function reply(message: Reply): void {
  postMessage(message);
}

const onProgress = (progress: Progress): void => reply({ kind: "progress", progress });
const FUNCTIONS = {
  check,
  levels,
  solve: (board: BoardInput, options: SolveOptions): unknown =>
    solve(board, { ...options, onProgress }),
  readForPage: async (...parameters: Parameters<typeof readForPage>): Promise<unknown> => {
    await loadImageReader().catch(() => {
      throw new Error("the reader of images could not be loaded: check your connection");
    });
    return readForPage(...parameters);
  },
};

let tables = new Map<string, Blob>();
keep_tables({
  has: (name: string): boolean => tables.has(name),
  get(name: string): Uint8Array | undefined {
    const blob = tables.get(name);
    try {
      return blob && new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
    } catch {
      // The browser has cleared its storage since.
      tables.delete(name);
      return undefined;
    }
  },
  set: (name: string, lent: Uint8Array): void =>
    reply({ kind: "table", name, table: lent.slice() }),
  delete(name: string): void {
    tables.delete(name);
    reply({ kind: "table", name });
  },
});

onmessage = async ({ data }: MessageEvent<Call>): Promise<void> => {
  tables = data.tables;
  const run = FUNCTIONS[data.name] as (...parameters: unknown[]) => unknown;
  try {
    reply({ kind: "value", value: await run(...data.parameters) });
  } catch (failure) {
    reply({
      kind: "failure",
      message: failure instanceof Error ? failure.message : String(failure),
    });
  }
};

reply({ kind: "ready" });
