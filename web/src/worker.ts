/** Runs the solver off the page's thread. */

import * as taquin from "taquin";
import type { Call, Reply } from "./engine";

function reply(message: Reply): void {
  postMessage(message);
}

onmessage = ({ data: { name, subject, options } }: MessageEvent<Call>): void => {
  const onProgress = (progress: taquin.Progress): void => reply({ kind: "progress", progress });
  const run = taquin[name] as (subject: unknown, options: object) => unknown;
  try {
    const value = run(subject, name === "solve" ? { ...options, onProgress } : options);
    reply({ kind: "value", value });
  } catch (failure) {
    reply({
      kind: "failure",
      message: failure instanceof Error ? failure.message : String(failure),
      option: (failure as taquin.BoardError | undefined)?.option,
    });
  }
};

reply({ kind: "ready" });
