/** Following a solution: play, pause, step and scrub. */

import type { BoardView } from "./board-view";
import { arrowKey, create, element, setEnabled, stepCard } from "./dom";
import { after, type Puzzle, type Step } from "./puzzle";

/** The time of a step at normal speed. */
const STEP_MILLISECONDS = 700;
const LONGEST_SLIDE_MILLISECONDS = 280;
const FRAME_MILLISECONDS = 17;
const STEPS_SHOWN = 3;

export class Playback {
  readonly #scrub = element<HTMLInputElement>("scrub");
  #steps: readonly Step[] = [];
  #puzzle: Puzzle | undefined;
  #done = 0;
  #timer: number | undefined;

  constructor(private readonly view: BoardView) {
    element("toggle").onclick = (): void => this.#toggle();
    element("to-start").onclick = (): void => this.#seek(0);
    element("back").onclick = (): void => this.#seek(this.#done - 1);
    element("next").onclick = (): void => this.#seek(this.#done + 1);
    this.#scrub.oninput = (): void => this.#seek(this.#scrub.valueAsNumber);
  }

  /** Whether other steps would pull the solution from under the user's hands. */
  get hasBegun(): boolean {
    return this.#done > 0 || this.#timer !== undefined;
  }

  /** Without steps, it shows the board while they are being found. */
  load(start: Puzzle, steps?: readonly Step[]): void {
    this.pause();
    [this.#puzzle, this.#steps, this.#done] = [start, steps ?? [], 0];
    this.#scrub.max = String(this.#steps.length);
    this.#go(0);
    if (!steps) element("steps").replaceChildren();
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#showPlaying(false);
  }

  /** Returns whether the key meant something. */
  press(event: KeyboardEvent): boolean {
    const direction = arrowKey(event);
    if (direction === "left" || direction === "right")
      this.#seek(this.#done + (direction === "left" ? -1 : 1));
    else if (event.key === " " && !(event.target as Element).matches("button, summary"))
      this.#toggle();
    else return false;
    return true;
  }

  #seek(step: number): void {
    this.pause();
    this.#go(step);
  }

  #toggle(): void {
    if (this.#timer !== undefined) return this.pause();
    if (this.#done === this.#steps.length) this.#go(0);
    this.#showPlaying(true);
    this.#timer = setTimeout(() => this.#tick(), LONGEST_SLIDE_MILLISECONDS);
  }

  #tick(): void {
    const time = STEP_MILLISECONDS / Number(element<HTMLSelectElement>("speed").value);
    const steps = Math.ceil(FRAME_MILLISECONDS / time);
    this.view.setSlideTime(Math.min(0.8 * time, LONGEST_SLIDE_MILLISECONDS));
    this.#go(this.#done + steps);
    if (this.#done === this.#steps.length) this.pause();
    else this.#timer = setTimeout(() => this.#tick(), steps * time);
  }

  #showPlaying(isPlaying: boolean): void {
    if (!isPlaying) this.view.setSlideTime(LONGEST_SLIDE_MILLISECONDS);
    element("toggle-icon").setAttribute("href", isPlaying ? "#i-pause" : "#i-play");
    element("toggle").ariaLabel = isPlaying ? "Pause" : "Play the solution";
    // A screen reader cannot keep up with playback.
    element("steps").ariaLive = isPlaying ? "off" : "polite";
  }

  #go(wanted: number): void {
    if (!this.#puzzle) return;
    const [steps, step] = [this.#steps, Math.max(0, Math.min(wanted, this.#steps.length))];
    const tiles = steps
      .slice(Math.min(step, this.#done), Math.max(step, this.#done))
      .flatMap((each) => each.tiles);
    this.#puzzle = after(this.#puzzle, step < this.#done ? tiles.reverse() : tiles);
    this.#done = step;
    this.view.show(this.#puzzle, steps[step]?.tiles ?? []);

    const cards = steps.slice(step, step + STEPS_SHOWN).map(stepCard);
    element("steps").replaceChildren(
      ...(cards.length > 0 ? cards : [create("div", "step done", "Solved!")]),
    );
    this.#scrub.value = String(step);
    element("place").textContent = `Step ${step} of ${steps.length}`;
    for (const id of ["to-start", "back"]) setEnabled(id, step > 0);
    setEnabled("next", step < steps.length);
  }
}
