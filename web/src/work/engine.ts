/** The solver's slow functions, called in a worker. */

import type * as taquin from "taquin";
import type { readForPage } from "../../package/image";
import { BlobStore } from "../platform/blob-store";

type Functions = Pick<typeof taquin, "solve" | "check" | "levels"> & {
  readForPage: typeof readForPage;
};
type Listener = (progress: taquin.Progress) => void;

export interface Call {
  name: keyof Functions;
  parameters: unknown[];
  tables: Map<string, Blob>;
}

export type Reply =
  | { kind: "ready" }
  | { kind: "table"; name: string; table?: Uint8Array<ArrayBuffer> }
  | { kind: "progress"; progress: taquin.Progress }
  | { kind: "value"; value: unknown }
  | { kind: "failure"; message: string };

interface Job {
  resolve: (value: never) => void;
  reject: (failure: Error) => void;
  onProgress?: Listener;
}

/** Twice what the solver writes for one search, so that a few sizes fit side by side. */
const MOST_TABLE_BYTES = 128 << 20;
/** They are kept here, since a worker can be ended at any time. */
const tables = new BlobStore("tables", MOST_TABLE_BYTES);

/** It makes one call at a time: a new one ends the one before, which then never settles. */
export class Engine {
  #worker: Worker | undefined;
  #ready: Promise<void> | undefined;
  #job: Job | undefined;

  call<Name extends keyof Functions>(
    name: Name,
    parameters: Parameters<Functions[Name]>,
    onProgress?: Listener,
  ): Promise<ReturnType<Functions[Name]>> {
    this.stop();
    return new Promise((resolve, reject) => {
      const job = (this.#job = { resolve, reject, onProgress });
      void Promise.all([tables.all(), this.prepare()]).then(([tables]) => {
        if (job === this.#job) this.#worker?.postMessage({ name, parameters, tables });
      });
    });
  }

  /** A busy worker hears nothing, so it is ended. */
  stop(): void {
    if (this.#job) this.#end();
  }

  /** Starts the worker. A message that came while it was loading would be lost. */
  prepare(): Promise<void> {
    return (this.#ready ??= new Promise((resolve) => {
      const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.#worker = worker;
      worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
        if (data.kind === "ready") resolve();
        else if (data.kind === "table") keep(data.name, data.table);
        else if (worker === this.#worker) this.#hear(data);
      };
      worker.onerror = (): void => {
        if (worker !== this.#worker) return;
        this.#job?.reject(new Error("the solver could not be loaded; try again"));
        this.#end();
      };
    }));
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = this.#ready = this.#job = undefined;
  }

  #hear(reply: Exclude<Reply, { kind: "ready" | "table" }>): void {
    const job = this.#job;
    if (reply.kind === "progress") return job?.onProgress?.(reply.progress);
    this.#job = undefined;
    if (reply.kind === "value") job?.resolve(reply.value as never);
    else job?.reject(new Error(reply.message));
  }
}

function keep(name: string, table: Uint8Array<ArrayBuffer> | undefined): void {
  if (table) tables.put(name, new Blob([table]));
  else tables.delete(name);
}
