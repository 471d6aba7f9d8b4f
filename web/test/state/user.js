// Random things that a person does, each on a screen that offers it, and late answers of the solver.

import { page } from "./page.js";

export const TEXTS = [
  "1 5 2/7 4 3/0 8 6",
  "2 1 3/4 5 6/7 8 0",
  "4 1 3\n0 2 5",
  "2 1 3/4 0 5\nGoal: 2 1 3/4 5 0",
  "2 1 1/1 2 0\nGoal: 1 1 1/2 2 0",
  "1 2 3/? ? ?/? ? ?",
  "1 2 2/3 0",
  "no board",
  "1 2 3/4 = 5/6 0 7",
  "1 2 3/4 = 6/7 0 8",
  "1 0 2/0 3 4",
  "1 5 2/7 4 3/0 8 6\nSolution: DLRLDLUU",
  "#v=2&board=1-0-1/0-2-2&goal=1-1-2/2-0-0&moves=2L&tab=solve",
  "#v=2&board=3-0-2/0-1-4/5-=-6&goal=last&moves=1U-2L&tab=play",
  "DLDLUU",
  "U R D",
  "#v=1&board=2-8-3/1-6-4/7-0-5&goal=snail",
  "#v=2&board=1-5-2/7-4-3/0-8-6&goal=last&moves=LRDLDRULDRULDRULDLUU&tab=replay",
  "#v=2&board=1-5-2/7-4-3/0-8-6&goal=1-2-3/?-?-?/?-?-?&moves=DR",
  "#v=2&board=4-1-3/0-2-5&goal=last&moves=D&tab=solve",
  "#v=9&board=1-0/",
];
const SIZES = [
  [2, 2],
  [2, 3],
  [3, 2],
  [3, 3],
  [1, 4],
];
const CORNERS = [
  [0, 0],
  [90, 0],
  [90, 90],
  [0, 90],
];

export class User {
  /** Actions that the solver or the reader of images will bring. */
  #coming = [];
  #state;

  constructor(seed) {
    this.#state = seed;
  }

  /** A whole number below `limit`. */
  below(limit) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  board(size, goal) {
    return page.generate(size, { goal, seed: this.below(1e6) });
  }

  /** An action's name and the arguments that follow its state. */
  next(state) {
    if (this.#coming.length > 0 && this.below(3) === 0) {
      return this.#coming.splice(this.below(this.#coming.length), 1)[0];
    }
    const view = page.viewOf(state);
    const screen = { tiles: this.#setup, goal: this.#goal, shot: this.#draft, play: this.#game }[
      view
    ];
    const choices =
      this.below(4) === 0 ? this.#anywhere(state) : (screen ?? this.#track).call(this, state);
    return this.pick(choices.filter(Boolean))() ?? this.next(state);
  }

  #anywhere(state) {
    const image = `image ${this.below(1e6)}`;
    return [
      ...page.TABS.map((tab) => () => ["openTab", tab]),
      () => ["paste", this.pick(TEXTS)],
      () => ["paste", this.pick(TEXTS)],
      state.editing === "tiles" &&
        (() => this.#read({ image, width: 90, height: 90, corners: CORNERS })),
      () => this.pick([["usePicture", image, 1], ["removePicture"], ["showNumbers", false]]),
    ];
  }

  #read(frame) {
    if (this.below(3) === 0) return ["takeFailure", frame, { failure: "noBoard", size: null }];
    const [size, picture] = [frame.size ?? this.pick(SIZES), this.below(2) === 0];
    const goal = picture ? this.board(size) : null;
    const reading = {
      board: this.board(size, goal ?? "last"),
      goal,
      picture,
      corners: CORNERS,
      doubtful: [[0, 1]],
    };
    return ["takeReading", frame, reading, `cut ${this.below(1e6)}`];
  }

  #cells(state) {
    const cell = () => this.below(state.puzzle.tiles.length);
    return [
      () => ["select", cell()],
      () => ["type", this.pick([..."0123456 \t?="])],
      () => ["putTile", this.pick([0, ...page.tilesFor(state)])],
      () => ["swapCells", cell(), cell()],
      state.editing === "tiles" &&
        (() =>
          this.pick([
            ["putFixture", "wall"],
            ["putFixture", "gap"],
            ["removeGap", cell()],
          ])),
      () => [this.pick(["backspace", "clearCell"]), cell()],
    ];
  }

  #deal(state, size) {
    const deal = page.dealOf(state, size);
    try {
      return ["takeDeal", deal, this.board(deal.size, deal.goal)];
    } catch {
      return ["takeDeal", deal];
    }
  }

  #setup(state) {
    const { shot, picturedGoal } = state;
    const remedy = this.pick(page.faultOf(state)?.remedies ?? []);
    const mend = remedy && (() => [remedy.action]);
    const size = this.pick(SIZES);
    return [
      this.pick(this.#cells(state)),
      mend,
      mend,
      this.#cells(state).at(-2),
      () => this.#deal(state),
      () => ["openTab", this.pick(page.TABS)],
      () => ["openTab", this.pick(page.TABS)],
      () => (page.isDealtOnResize(state) ? this.#deal(state, size) : ["resize", ...size]),
      () => [
        "chooseGoal",
        this.pick(["last", "first", "snail", "custom", picturedGoal ? "pictured" : "last"]),
      ],
      () => this.pick([["openGoal"], ["typeAnew"], ["startFromMoves"], ["chooseDifficulty", 8]]),
      shot && (() => ["adjust"]),
      shot && this.pick(this.#cells(state)),
      shot && (() => this.#read({ ...shot, finished: `image ${this.below(1e6)}` })),
    ];
  }

  #goal(state) {
    const others = ["closeGoal", "closeGoal", "clearGoal", "copyStart"];
    return [...this.#cells(state), ...others.map((name) => () => [name])];
  }

  #draft({ draft }) {
    return [
      () => ["reframe", { size: this.pick(SIZES) }],
      () => this.#read(draft),
      () => this.#read(draft),
      () => ["typeOver", draft, "cut"],
      () => [this.pick(["cancelDraft", "removeImage"])],
    ];
  }

  #game(state) {
    const position = page.positionOf(state);
    const step = this.pick(
      [...position.tiles.keys()].flatMap((cell) => page.stepsOf(position, cell)),
    );
    const slide = step && (() => ["slide", step]);
    return [
      slide,
      slide,
      slide,
      () => [this.pick(["takeBackMove", "restart"])],
      () => ["openTab", "solve"],
    ];
  }

  #ask(state) {
    const ask = page.askOf(state, state.tab);
    const options = { goal: ask.goal, timeLimit: "20ms" };
    if (state.tab === "replay") {
      if (!page.lacksAnswer(state, "replay")) return;
      const verdict = page.check(ask.board, ask.moves, { ...options, phases: ask.phases });
      return this.#coming.push(["hearReview", ask, verdict]);
    }
    const method = page.isShaped(ask.puzzle) && state.tab === "solve" ? "reduce" : "human";
    const taught = page.solve(ask.board, { ...options, method });
    if (state.tab === "learn") return this.#coming.push(["hearLesson", ask, taught]);
    const best = page.solve(ask.board, { ...options, metric: state.metric });
    const rough = { ...taught, lowerBound: -1 };
    this.#coming.push(
      ["hearProgress", ask, rough],
      ["revealSolution"],
      ["hearProgress", ask, best],
    );
  }

  #track(state) {
    const [{ tab, review, isFromStart, puzzle }, route] = [state, page.routeOf(state)];
    const ask = () => {
      // Some boards have no lesson.
      try {
        this.#ask(state);
      } catch (failure) {
        if (!/lesson|human/.test(failure.message)) throw failure;
      }
      return this.#coming.shift();
    };
    if (!route) return [ask, () => ["openTab", this.pick(page.TABS)]];
    const detour = tab === "replay" && review && this.pick(review.detours);
    return [
      ask,
      () => ["stepBy", this.pick([1, 1, -1])],
      () => ["seek", this.pick(route.stops)],
      () => ["pushTile", this.below(puzzle.tiles.length)],
      () => ["playOn"],
      tab === "solve" && page.shorterWay(state) && (() => ["switchToShorter"]),
      tab === "solve" && (() => ["chooseMetric", this.pick(["single", "multi"])]),
      tab !== "replay" && (() => ["chooseBeginning", !isFromStart]),
      tab === "replay" && review && (() => [this.pick(["showBestSolve", "showOwnSolve"])]),
      detour && (() => ["showBetterWay", detour]),
    ];
  }
}
