/** The solver's functions, called in a worker. */

import type * as taquin from "taquin";

type Functions = Pick<typeof taquin, "solve" | "hint" | "generate" | "inspect">;

export interface Call {
  name: keyof Functions;
  subject: unknown;
  options: object;
}

export type Reply =
  | { kind: "ready" }
  | { kind: "progress"; progress: taquin.Progress }
  | { kind: "value"; value: unknown }
  | { kind: "failure"; message: string; option?: taquin.BoardError["option"] };

interface Job {
  call: Call;
  resolve: (value: never) => void;
  reject: (failure: Error) => void;
  onProgress?: (progress: taquin.Progress) => void;
}

/** Calls are answered in order. The worker keeps its tables from one to the next. */
export class Engine {
  #worker: Worker | undefined;
  #isReady = false;
  #jobs: Job[] = [];

  constructor() {
    this.#start();
  }

  call<Name extends keyof Functions>(
    name: Name,
    subject: Parameters<Functions[Name]>[0],
    options: NonNullable<Parameters<Functions[Name]>[1]>,
    onProgress?: (progress: taquin.Progress) => void,
  ): Promise<ReturnType<Functions[Name]>> {
    return new Promise((resolve, reject) => {
      const call = { name, subject, options };
      this.#jobs.push({ call, resolve, reject, onProgress });
      if (!this.#worker) this.#start();
      else if (this.#isReady) this.#worker.postMessage(call);
    });
  }

  /** A busy worker hears nothing, so it is replaced. Its calls never settle. */
  stop(): void {
    if (this.#jobs.splice(0).length > 0) this.#start();
  }

  #start(): void {
    this.#worker?.terminate();
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    [this.#worker, this.#isReady] = [worker, false];
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if (worker === this.#worker) this.#hear(data);
    };
    worker.onerror = (): void => {
      worker.terminate();
      this.#worker = undefined;
      const failure = new Error(
        "the solver could not be loaded; try again, or try a newer browser",
      );
      for (const job of this.#jobs.splice(0)) job.reject(failure);
    };
  }

  #hear(reply: Reply): void {
    if (reply.kind === "ready") {
      // A message that comes while the worker is loading its WebAssembly would be lost.
      this.#isReady = true;
      for (const job of this.#jobs) this.#worker?.postMessage(job.call);
    } else if (reply.kind === "progress") {
      this.#jobs[0]?.onProgress?.(reply.progress);
    } else if (reply.kind === "value") {
      this.#jobs.shift()?.resolve(reply.value as never);
    } else {
      this.#jobs.shift()?.reject(Object.assign(new Error(reply.message), { option: reply.option }));
    }
  }
}
