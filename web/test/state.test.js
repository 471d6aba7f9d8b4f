// Random sequences of actions, failures and reloads lose nothing, and never mislead.

import assert from "node:assert/strict";
import { test } from "node:test";
import { page, Tab } from "./state/page.js";
import { TEXTS, User } from "./state/user.js";

const SEQUENCES = 2000;
const LENGTH = 30;
/** The only actions that may fail: those that take something in, or may change the shape. */
const FALLIBLE = /^(paste|take[FD]|remedy|resize|type$|put|swap|clearCell|backspace|removeGap)/;
const ANSWERS = ["hearProgress", "revealSolution", "hearLesson", "hearReview"];

const plain = (value) => JSON.parse(JSON.stringify(value ?? null));
const same = (a, b, why) => assert.deepEqual(plain(a), plain(b), why);

/** Makes a step with no help from the page's own geometry. */
function push(tiles, cols, { direction, cells }) {
  const stride = { up: -cols, down: cols, left: -1, right: 1 }[direction];
  const rowOf = (cell) => Math.floor(cell / cols);
  for (const cell of cells) {
    assert.ok(tiles[cell] > 0 && tiles[cell + stride] === 0, "a tile slides into a gap");
    assert.ok(direction === "up" || direction === "down" || rowOf(cell) === rowOf(cell + stride));
    [tiles[cell + stride], tiles[cell]] = [tiles[cell], 0];
  }
}

/** Returns whether there were steps to check. */
function checkSteps(state) {
  const { puzzle, tab, review } = state;
  if (state.moves.length > 0 && page.linkTo(state)) {
    same(page.openAddress(page.linkTo(state)).state.moves, state.moves, "a link has the moves");
  }
  if (!page.routeOf(state)) return false;
  const tiles = [...page.after(puzzle, page.movesShown(state)).tiles];
  for (const { step, position } of page.comingSteps(state, Infinity)) {
    assert.deepEqual(position.tiles, tiles);
    push(tiles, puzzle.cols, step);
  }
  if (tab === "replay" && !review) return false;
  const rows = page.inRows(tiles, puzzle.cols);
  const goal = page.standardName(puzzle) ?? page.goalRows(puzzle);
  assert.equal(page.solve(rows, { goal }).length, 0, "the steps reach the goal that is named");
  return true;
}

/** What each action must leave alone. */
function checkKept(name, before, after) {
  const keeps = (...fields) => fields.forEach((it) => same(after[it], before[it], `${it} is kept`));
  if (!["usePicture", "removePicture", "showNumbers"].includes(name)) keeps("picture");
  if (name === "takeFailure") same({ ...after, draft: null }, { ...before, draft: null });
  if (name === "removeImage") keeps("puzzle", "moves", "tracks", "pieces");
  if (name === "chooseBeginning" || name === "chooseGoal") keeps("moves");
  if (name === "startFromMoves") keeps("pieces");
  if (name === "takeDeal" && page.isSameSize(before.puzzle, after.puzzle)) keeps("pieces");
  if (ANSWERS.includes(name) && page.routeOf(before)) {
    const [old, now] = [before, after].map((it) => page.routeOf(it).track);
    same([now.moves, now.place], [old.moves, old.place], "an answer leaves the steps on show");
  }
  if (name === "switchToShorter") same(page.movesShown(after), page.movesShown(before));
  const isSameGrid =
    before.shot?.image === after.shot?.image && page.isSameSize(before.puzzle, after.puzzle);
  if (name === "takeReading" && isSameGrid) same(after.shot.labels, before.shot.labels);
  for (const [cell, tile] of Object.entries(after.shot?.labels ?? {})) {
    assert.equal(after.puzzle.tiles[cell], tile, "a correction stands");
  }
}

function act(tab, user, counts) {
  const before = tab.state;
  const [action, ...given] = user.next(before);
  const name = typeof action === "string" ? action : "remedy";
  counts.log.push([name, ...given]);
  let change;
  try {
    change = (page[action] ?? action)(before, ...given);
  } catch (failure) {
    // States are frozen, so an action that changed one in place has thrown a TypeError.
    if (!FALLIBLE.test(name) || !failure.title) throw failure;
    counts.failures++;
    return assert.equal(tab.state, before);
  }
  tab.history.apply(change);
  counts.actions.add(name);
  checkKept(name, before, tab.state);
  assert.ok(page.hasSameWalls(tab.state.puzzle.tiles, tab.state.puzzle.goal));
  if (change.kind === "amend") {
    const work = ({ puzzle, moves, shot, draft }) => [puzzle, moves, shot, draft];
    return same(work(tab.state), work(before), "what cannot be undone replaces nothing");
  }
  if (user.below(3) > 0) return;
  if (!tab.hasLostStorage && user.below(3) === 0) tab.reload();
  tab.settle((history) => history.undo());
  same(tab.state, before, "Undo restores what was replaced");
  counts.undos++;
  tab.settle((history) => history.redo());
}

function interrupt(tab, user, timers) {
  const before = tab.state;
  switch (user.below(7)) {
    case 0:
      return tab.go(user.pick([-1, 1]));
    case 1:
      return tab.settle((history) => [history.undo(), history.undo()]);
    case 2:
      return (tab.isThrottled = !tab.isThrottled);
    case 3:
      tab.isFull = user.below(4) === 0;
      return (tab.hasLostStorage ||= tab.isFull);
    case 4:
      if (tab.hasLostStorage) return;
      tab.isThrottled = false;
      tab.history.apply({ state: before, kind: "amend" });
      tab.visit("");
      return same(tab.state, before, "the plain address has the last game");
    default:
      tab.isThrottled = false;
      tab.history.apply({ state: before, kind: "amend" });
      timers.tick(1000);
      tab.reload();
      if (!tab.isFull) return same(tab.state, before, "a reload keeps everything");
      if (!page.linkTo(before)) return;
      for (const part of ["tiles", "goal"]) same(tab.state.puzzle[part], before.puzzle[part]);
      same(tab.state.moves, before.moves, "without storage, the address has the moves");
  }
}

test("random sequences of actions, failures and reloads", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const counts = { failures: 0, undos: 0, tracks: 0, shaped: 0, actions: new Set() };
  for (let seed = 1; seed <= SEQUENCES; seed++) {
    const user = new User(Math.imul(seed, 0x9e3779b1));
    const tab = new Tab(user.pick(TEXTS.filter((text) => /^#v=[12]/.test(text))));
    counts.log = [];
    try {
      for (let step = 0; step < LENGTH; step++) {
        if (user.below(8) === 0) interrupt(tab, user, t.mock.timers);
        else act(tab, user, counts);
        const hasSteps = checkSteps(tab.state);
        counts.tracks += hasSteps;
        counts.shaped += hasSteps && page.isShaped(tab.state.puzzle);
      }
    } catch (failure) {
      t.diagnostic(`seed ${seed}: ${JSON.stringify(counts.log.slice(-4))}`);
      throw failure;
    }
    t.mock.timers.tick(5000);
  }
  const { failures, undos, tracks, shaped, actions } = counts;
  t.diagnostic(
    `${failures} failures, ${undos} undos, ${tracks} tracks, ${shaped} with a shape, ${actions.size} actions`,
  );
  assert.ok(Math.min(failures, undos, tracks, shaped) > SEQUENCES / 4);
  for (const name of ["switchToShorter", "showBetterWay", "typeOver", "remedy"])
    assert.ok(actions.has(name), name);
});

const opened = (link) => page.openAddress(link).state;

test("only a proven length of a phase is called best", () => {
  const state = opened("#v=2&board=1-5-2/7-4-3/0-8-6&moves=LRDLDLUU");
  const ask = page.askOf(state, "replay");
  const phase = (lowerBound) => ({ title: "Row 1", length: 8, bestLength: 6, lowerBound, last: 8 });
  const verdict = { ...page.check(ask.board, ask.moves), phases: [phase(6), phase(4)] };
  const { sections } = page.hearReview(state, ask, verdict).state.tracks.replay;
  assert.deepEqual(
    sections.map(({ brief }) => brief),
    ["8 moves, best 6", "8 moves, 6 would do"],
  );
});

test("pieces that were put right stay so when the finished picture numbers them anew", () => {
  const read = (state, frame, board) => {
    const reading = {
      board,
      goal: [
        [1, 2],
        [3, 0],
      ],
      picture: true,
      doubtful: [],
    };
    return page.takeReading(state, frame, reading, "cut").state;
  };
  const first = read(opened("#board=1-0/"), { image: "a" }, [
    [1, 2],
    [0, 3],
  ]);
  const mended = page.closeGoal(page.swapCells(page.openGoal(first).state, 0, 1).state).state;
  const { tiles, goal } = read(mended, { image: "a", finished: "b" }, [
    [3, 2],
    [0, 1],
  ]).puzzle;
  assert.deepEqual(
    goal.map((tile) => tiles.indexOf(tile)),
    [1, 0, 3, 2],
  );
});
