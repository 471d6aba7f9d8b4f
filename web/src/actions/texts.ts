/** Text from outside: boards, links, goals and moves. */

import { generate, inspect, type BoardError, type Inspection, type Notation } from "taquin";
import { orRefuse, Refusal, replace, type Change, type Message } from "../state/change";
import { isLink, tabOf } from "../state/link";
import { gapsIn, goalOf, hasLikeTiles, type Puzzle } from "../state/puzzle";
import { attempt, inheriting, puzzleOf, readMoves, readPuzzle } from "../state/reading";
import { replaced, stateOf, viewOf, withMoves, type State } from "../state/state";
import { verdictOf } from "../state/verdict";
import { causeOf, sentence } from "../state/words";
import { goalNews, pasteGoal } from "./goals";

const FIRST_SIDE = 4;

/** Takes the text for what the screen on show is about. A link is always a whole puzzle. */
export function paste(state: State, text: string): Change {
  const view = isLink(text) ? undefined : viewOf(state);
  if (view === "goal") return pasteGoal(state, text);
  return view === "replay" ? pasteSolve(state, text) : pastePuzzle(state, text);
}

/** The state for an address. The plain one has that of the last visit. */
export function openAddress(hash: string, last: State | undefined): Change {
  const before = last ?? stateOf(readPuzzle(generate(FIRST_SIDE)));
  if (!isLink(hash)) return replace(before);
  try {
    // What a link leaves out is the same for all who open it.
    const { state, notice } = load(before, `https://page/${hash}`, false);
    return replace(state, notice);
  } catch (failure) {
    const text = causeOf(failure).replace(/^line \d+[^:]*: |\n.*/gs, "");
    const instead = last ? "the one that you had" : "a new one";
    return replace(before, { title: `This link holds no puzzle, so here is ${instead}`, text });
  }
}

function pastePuzzle(state: State, text: string, goal?: "last"): Change {
  try {
    return load(state, text, true, goal);
  } catch (failure) {
    const { message, option } = failure as BoardError;
    const where = option === "size" ? ". The size is set under Rows and Columns" : "";
    const gaps = goal
      ? 0
      : gapsIn(attempt(() => inspect(text, { goal: "last" }).board.flat()) ?? []);
    const action = (now: State): Change => pastePuzzle(now, text, "last");
    const remedies = gaps > 1 ? [{ label: `It does have ${gaps} gaps`, action }] : [];
    throw new Refusal("That is not a board yet", message.replace(/$/m, where), remedies);
  }
}

/** Moves for the start, or a board with or without its own. */
function pasteSolve(state: State, text: string): Change {
  const read = attempt(() => inspectText(text, state.puzzle));
  const isMoves = !read?.moves && attempt(() => readMoves(state.puzzle, text)) !== undefined;
  return read && !isMoves ? pastePuzzle(state, text) : takeMoves(state, text);
}

function takeMoves(state: State, text: string, notation?: Notation): Change {
  const title = "Those moves do not fit this board";
  try {
    return replace({ ...withMoves(state, readMoves(state.puzzle, text, notation)), tab: "replay" });
  } catch (failure) {
    const action = (now: State): Change => orRefuse(title, () => takeMoves(now, text, "blank"));
    const fitsGap = !notation && attempt(() => readMoves(state.puzzle, text, "blank"));
    const remedies = fitsGap ? [{ label: "Read them as the gap’s moves", action }] : [];
    throw new Refusal(title, causeOf(failure), remedies);
  }
}

function inspectText(text: string, old: Puzzle): Inspection {
  try {
    return inspect(text);
  } catch (failure) {
    // Like tiles can be read only beside their goal. Any other fault is the user's to settle.
    const mayBeAlike = (failure as BoardError).option === undefined && hasLikeTiles(old.goal);
    const read = mayBeAlike && attempt(() => inspect(text, { goal: goalOf(old) }));
    if (read) return read;
    throw failure;
  }
}

/** With a `goal`, several gaps are no slip. */
function load(old: State, text: string, mayInherit: boolean, goal?: "last"): Change {
  const read = goal ? inspect(text, { goal }) : inspectText(text, old.puzzle);
  const { board, ownGoal, partialGoal, moves, movesFault: fault } = read;
  const own = ownGoal ?? partialGoal;
  // Moves belong to the goal of their own source.
  const inherits = mayInherit && !own && moves === null;
  const puzzle = inherits
    ? inheriting(board, old.puzzle)
    : puzzleOf(read, typeof ownGoal === "string" ? ownGoal : own ? "custom" : "last");

  const asked = tabOf(text) ?? (moves ? "replay" : "edit");
  const tab = verdictOf(puzzle).kind === "sound" && !fault ? asked : "edit";
  const state = withMoves(replaced(old, puzzle), moves ? readMoves(puzzle, moves) : []);
  // That a link has a goal is no news.
  const notes = [
    ...(isLink(text) ? [] : read.notices),
    ...(fault ? [`its moves are left out: ${fault}`] : []),
  ];
  return replace(
    { ...state, tab },
    withNotes(inherits ? goalNews(old.puzzle, puzzle) : undefined, notes),
  );
}

function withNotes(message: Message | undefined, notes: string[]): Message | undefined {
  const text = [...(message ? [message.text] : []), ...notes].map(sentence).join(" ");
  return text ? { title: "", ...message, text } : undefined;
}
