/** The "Set up" mode: the puzzle's size, goal and tiles, and what is wrong with them. */

import type { Board, BoardError, BoardInput, GoalName, Unsolvable } from "taquin";
import { count, create, element, setEnabled, setVariables } from "./dom";
import { Editor } from "./editor";
import type { Engine } from "./engine";
import { dismiss, notify, notifyFailure, type Remedy } from "./notice";
import { boardOf, goalOf, inRows, LONGEST_SIDE, swapped, type Puzzle } from "./puzzle";

const GOAL_NAMES = { last: "gap last", first: "gap first", snail: "snail" };
/** By cells: on these small boards, every goal has boards this far away and few have farther. */
const FARTHEST: Record<number, number> = { 4: 6, 6: 21, 8: 35, 9: 30 };

export class Setup {
  readonly #editor = new Editor((tiles) => this.#edit(tiles));
  readonly #select = (id: string): HTMLSelectElement => element<HTMLSelectElement>(id);
  /** Its tiles need not make a board. */
  puzzle: Puzzle = { rows: 1, cols: 1, tiles: [0], goalTiles: [0], goalName: "last" };
  /** Whether the puzzle is a board that can be solved, once that is known. */
  isSound: Promise<boolean> = Promise.resolve(false);

  /** `onBoard` hears of each puzzle that is a whole board, solvable or not. */
  constructor(
    private readonly engine: Engine,
    private readonly onBoard: (puzzle: Puzzle) => void,
  ) {
    for (const id of ["rows", "cols"]) {
      const sides = Array.from({ length: LONGEST_SIDE }, (_, side) => new Option(`${side + 1}`));
      this.#select(id).append(...sides);
      this.#select(id).onchange = (): void => void this.#resize();
    }
    this.#select("goal").onchange = (): void => void this.#chooseGoal(this.#select("goal").value);
    element("shuffle").onclick = (): void => void this.shuffle();
    element("clear").onclick = (): void => {
      this.#edit(this.puzzle.tiles.map(() => 0));
      this.#editor.focus(0);
    };
    element("paste-form").onsubmit = (event): void => {
      event.preventDefault();
      void this.paste(element<HTMLTextAreaElement>("paste").value);
    };
  }

  /**
   * Takes a board and goal in any form that the solver reads. Without a goal, the board's text
   * gives it. It throws if they are no puzzle.
   */
  async load(board: BoardInput, goal?: BoardInput, size?: [number, number]): Promise<void> {
    const read = await this.engine.call("inspect", board, { goal, size });
    const [rows, cols] = [read.board.length, read.board[0]?.length ?? 0];
    if (Math.max(rows, cols) > LONGEST_SIDE) {
      throw new Error(
        `this board is ${rows}x${cols}, and the page takes sides up to ${LONGEST_SIDE}`,
      );
    }
    const given = goal ?? read.ownGoal;
    const name = typeof given === "string" ? given.toLowerCase() : "";
    const goalName = Object.hasOwn(GOAL_NAMES, name) ? (name as GoalName) : "custom";
    this.show({ rows, cols, tiles: read.board.flat(), goalTiles: read.goal.flat(), goalName });
    if ((await this.isSound) && read.notices.length > 0) notify("", read.notices.join("; "));
  }

  /** A flat list that is not square takes the size that is chosen, if it fits. */
  async paste(text: string): Promise<void> {
    const { rows, cols } = this.puzzle;
    try {
      let size: [number, number] | undefined;
      const read = await this.engine.call("inspect", text, {}).catch((failure: unknown) => {
        if ((failure as BoardError).option !== "size") throw failure;
        size = [rows, cols];
        return this.engine.call("inspect", text, { size }).catch(() => {
          throw failure;
        });
      });
      const goal = this.#goalFor(read.board.length, read.board[0]?.length ?? 0);
      await this.load(text, read.ownGoal ? undefined : goal, size);
    } catch (failure) {
      const { message, option } = failure as BoardError;
      const [cause = "", ...excerpt] = message.split("\n");
      const where = option === "size" ? ". The size is set under Rows and Columns" : "";
      notifyFailure("That is not a board yet", [cause + where, ...excerpt].join("\n"));
    }
  }

  async shuffle(rows = this.puzzle.rows, cols = this.puzzle.cols): Promise<void> {
    const [goal, moves] = [this.#goalFor(rows, cols), Number(this.#select("difficulty").value)];
    const isRandom = moves === 0 || Math.min(rows, cols) === 1;
    const distance = isRandom ? undefined : Math.min(moves, FARTHEST[rows * cols] ?? moves);
    try {
      const options = { goal, distance, timeLimit: 10 };
      await this.load(await this.engine.call("generate", [rows, cols], options), goal, [
        rows,
        cols,
      ]);
    } catch (failure) {
      notifyFailure("No board was made", failure);
    }
  }

  show(puzzle: Puzzle): void {
    const { rows, cols, goalName, goalTiles } = puzzle;
    this.#select("rows").value = String(rows);
    this.#select("cols").value = String(cols);
    this.#select("goal").value = goalName;
    setVariables(document.body, { rows, cols, digits: String(rows * cols - 1).length });
    const preview = element("goal-preview");
    const label = (tile: number): string =>
      tile > 0 && Math.max(rows, cols) <= 5 ? `${tile}` : "";
    preview.replaceChildren(
      ...goalTiles.map((tile) => create("span", tile ? "filled" : "", label(tile))),
    );
    preview.ariaLabel = `The goal: ${inRows(goalTiles, cols).join("; ")}`;
    this.puzzle = puzzle;
    this.#edit(puzzle.tiles);
  }

  #goalFor(rows: number, cols: number): GoalName | Board {
    const isResized = rows !== this.puzzle.rows || cols !== this.puzzle.cols;
    return isResized && this.puzzle.goalName === "custom" ? "last" : goalOf(this.puzzle);
  }

  #resize(): Promise<void> {
    return this.shuffle(Number(this.#select("rows").value), Number(this.#select("cols").value));
  }

  async #chooseGoal(name: string): Promise<void> {
    const { tiles, goalTiles, cols } = this.puzzle;
    const goal = name === "custom" ? boardOf(this.puzzle) : name;
    try {
      // The tiles may be half typed, so the old goal stands in for them.
      const read = await this.engine.call("inspect", inRows(goalTiles, cols), { goal });
      this.show({ ...this.puzzle, tiles, goalTiles: read.goal.flat(), goalName: name as GoalName });
      if (name === "custom")
        notify("This board is now the goal", "next, enter or shuffle the start");
    } catch {
      this.show(this.puzzle);
    }
  }

  #edit(tiles: readonly number[]): void {
    const puzzle = (this.puzzle = { ...this.puzzle, tiles });
    this.#editor.show(puzzle);
    const missing = tiles.map((_, tile) => tile).filter((tile) => !tiles.includes(tile));
    dismiss();
    setEnabled("solve", missing.length === 0);
    if (missing.length > 0) {
      const names = missing.slice(0, 12).map((tile) => tile || "the gap");
      const more =
        missing.length > names.length ? ` and ${missing.length - names.length} more` : "";
      notify(
        `${count(missing.length, "cell")} to fill in or correct`,
        `missing: ${names.join(", ")}${more}`,
      );
      this.isSound = Promise.resolve(false);
    } else {
      this.onBoard(puzzle);
      this.isSound = this.#check(puzzle);
    }
  }

  async #check(puzzle: Puzzle): Promise<boolean> {
    const [board, goal] = [boardOf(puzzle), goalOf(puzzle)];
    if ((await this.engine.call("inspect", board, { goal })).solvable) return true;
    const why = await this.engine.call("solve", board, { goal });
    if (why.status === "unsolvable" && puzzle === this.puzzle) this.#explain(why);
    return false;
  }

  #explain({ reason, swap, otherGoals }: Unsolvable): void {
    const { tiles } = this.puzzle;
    const remedy = (label: string, mend: () => unknown): Remedy => ({
      label,
      act: (): void => {
        mend();
        element("solve").focus();
      },
    });
    const remedies = otherGoals.map((goal) =>
      remedy(`Goal: ${GOAL_NAMES[goal]}`, () => this.#chooseGoal(goal)),
    );
    if (swap) {
      const mended = swapped(tiles, tiles.indexOf(swap[0]), tiles.indexOf(swap[1]));
      remedies.unshift(remedy(`Swap ${swap[0]} and ${swap[1]}`, () => this.#edit(mended)));
    }
    setEnabled("solve", false);
    this.#editor.show(this.puzzle, swap ?? []);
    notify("This board cannot be solved", reason, remedies);
  }
}
