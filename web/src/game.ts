/** The "Play" mode. */

import type { Direction } from "taquin";
import type { BoardView } from "./board-view";
import { arrowKey, count, create, element, setEnabled, stepCard } from "./dom";
import type { Engine } from "./engine";
import { notifyFailure } from "./notice";
import {
  after,
  boardOf,
  goalOf,
  isSolved,
  stepOf,
  stepToward,
  type Puzzle,
  type Step,
} from "./puzzle";

const SLIDE_MILLISECONDS = 110;
/** A press that moves at least this many pixels is a swipe. */
const SWIPE_PIXELS = 18;

export class Game {
  /** Each board so far with the tiles moved to reach it. Empty in other modes. */
  #history: { puzzle: Puzzle; moves: number }[] = [];

  constructor(
    private readonly view: BoardView,
    private readonly engine: Engine,
    private readonly onMove: (puzzle: Puzzle) => void,
  ) {
    element("undo").onclick = (): void => this.#keep(this.#history.length - 1);
    element("restart").onclick = (): void => this.#keep(1);
    element("hint").onclick = (): void => void this.#hint();
    view.root.onpointerdown = (start): void => {
      if (start.button !== 0) return;
      const tile = view.tileOf(start.target);
      view.root.setPointerCapture(start.pointerId);
      view.root.onpointerup = (end): void => {
        view.root.onpointerup = null;
        this.#release(tile, end.clientX - start.clientX, end.clientY - start.clientY);
      };
    };
  }

  get #puzzle(): Puzzle | undefined {
    return this.#history.at(-1)?.puzzle;
  }

  enter(puzzle: Puzzle): void {
    this.#history = [{ puzzle, moves: 0 }];
    this.view.setSlideTime(SLIDE_MILLISECONDS);
    this.view.show(puzzle, [], true);
    this.#draw();
  }

  /** Returns the board as the player left it. */
  leave(): Puzzle | undefined {
    return this.#history.splice(0).at(-1)?.puzzle;
  }

  /** Returns whether the key meant something. */
  press(event: KeyboardEvent): boolean {
    const [direction, key] = [arrowKey(event), event.key.toLowerCase()];
    if (direction && this.#puzzle) this.#slide(stepToward(this.#puzzle, direction, 1));
    else if (key === "u" || key === "z") this.#keep(this.#history.length - 1);
    else if (key === "h") void this.#hint();
    else return false;
    return true;
  }

  #release(tile: number, x: number, y: number): void {
    if (!this.#puzzle) return;
    const across: Direction = x > 0 ? "right" : "left";
    const swipe = Math.abs(x) > Math.abs(y) ? across : y > 0 ? "down" : "up";
    const step = stepOf(this.#puzzle, tile);
    const isTap = Math.hypot(x, y) < SWIPE_PIXELS;
    this.#slide(isTap || step?.direction === swipe ? step : stepToward(this.#puzzle, swipe, 1));
  }

  #slide(step: Step | undefined): void {
    const last = this.#history.at(-1);
    if (!last || !step?.tiles.length) return;
    this.#history.push({
      puzzle: after(last.puzzle, step.tiles),
      moves: last.moves + step.tiles.length,
    });
    this.#draw();
  }

  #keep(boards: number): void {
    this.#history.splice(Math.max(1, boards));
    this.#draw();
  }

  async #hint(): Promise<void> {
    const puzzle = this.#puzzle;
    if (!puzzle) return;
    try {
      const hint = await this.engine.call("hint", boardOf(puzzle), { goal: goalOf(puzzle) });
      if (!hint || puzzle !== this.#puzzle) return;
      const left = `${hint.optimal ? "" : "At most "}${count(hint.length, "move")} to go`;
      element("hint-text").replaceChildren(stepCard(hint), create("p", "help", left));
      this.view.show(puzzle, hint.tiles);
    } catch (failure) {
      notifyFailure("There is no hint", failure);
    }
  }

  #draw(): void {
    const last = this.#history.at(-1);
    if (!last) return;
    this.view.show(last.puzzle, []);
    element("play-count").textContent = count(last.moves, "move");
    element("play-badge").textContent = isSolved(last.puzzle) ? "Solved!" : "";
    element("hint-text").replaceChildren();
    setEnabled("hint", !isSolved(last.puzzle));
    for (const id of ["undo", "restart"]) setEnabled(id, this.#history.length > 1);
    this.onMove(last.puzzle);
  }
}
