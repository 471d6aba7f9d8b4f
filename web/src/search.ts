/** The "Solve" mode: a running search, and the best solution so far. */

import type { Metric, Progress } from "taquin";
import type { BoardView } from "./board-view";
import { count, element } from "./dom";
import { Engine } from "./engine";
import { notifyFailure } from "./notice";
import { Playback } from "./playback";
import { boardOf, goalOf, stepsOf, type Puzzle } from "./puzzle";

const SEARCH_SECONDS = 12;

export class Search {
  readonly playback: Playback;
  /** Its own, so that hints and pasting never wait for a search. */
  readonly #engine = new Engine();
  readonly #metric = element<HTMLSelectElement>("metric");
  #start: Puzzle | undefined;
  #best: Progress | undefined;
  #followed: Progress | undefined;
  #isRunning = false;

  constructor(private readonly view: BoardView) {
    this.playback = new Playback(view);
    this.#metric.onchange = (): void => this.#start && this.enter(this.#start);
    element("stop").onclick = (): void => {
      this.#stop();
      element("toggle").focus();
    };
    element("shorter").onclick = (): void => {
      this.#follow();
      this.#draw();
      element("toggle").focus();
    };
  }

  enter(start: Puzzle): void {
    this.#stop();
    [this.#start, this.#best, this.#followed, this.#isRunning] = [
      start,
      undefined,
      undefined,
      true,
    ];
    this.view.show(start, [], true);
    this.playback.load(start);
    this.#draw();
    const metric = this.#metric.value as Metric;
    const options = { goal: goalOf(start), metric, timeLimit: SEARCH_SECONDS };
    this.#engine
      .call("solve", boardOf(start), options, (progress) => this.#hear(progress))
      .then((answer) => answer.status !== "unsolvable" && this.#hear(answer))
      .catch((failure: unknown) => notifyFailure("The search failed", failure))
      .finally(() => this.#stop());
  }

  leave(): void {
    this.#stop();
    this.playback.pause();
  }

  #stop(): void {
    this.#engine.stop();
    this.#isRunning = false;
    this.#draw();
  }

  #hear(progress: Progress): void {
    this.#best = progress;
    if (progress.moves !== this.#followed?.moves && !this.playback.hasBegun) this.#follow();
    this.#draw();
  }

  #follow(): void {
    if (!this.#start || !this.#best) return;
    this.#followed = this.#best;
    this.playback.load(this.#start, stepsOf(this.#start, this.#best.moves));
    element("letters").textContent = this.#best.moves;
  }

  #draw(): void {
    const unit = this.#metric.value === "multi" ? "slide" : "move";
    const [best, followed, verdict] = [this.#best, this.#followed, element("verdict")];
    const isProven = best !== undefined && followed?.length === best.lowerBound;
    const idle = this.#isRunning ? "Solving…" : "Stopped";
    element("length").textContent = followed ? count(followed.length, unit) : idle;
    const bound = best ? `at least ${best.lowerBound.toLocaleString("en")} needed` : "";
    verdict.textContent = isProven ? "shortest possible" : bound;
    verdict.classList.toggle("good", isProven);
    element("result").classList.toggle("is-searching", this.#isRunning);
    element("stop").hidden = !this.#isRunning;
    element("shorter").hidden = best?.length === followed?.length;
    element("shorter").textContent = `Start over with ${count(best?.length ?? 0, unit)}`;
  }
}
