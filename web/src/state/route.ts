/** The track on show, in steps. */

import { after, endsOfRuns, joined, lengthOf, stepOfRun } from "./moves";
import type { Moves, Position, Step } from "./moves";
import { leadOf, type State, type Track } from "./state";

export interface Route {
  readonly name: keyof State["tracks"];
  readonly track: Track;
  /** The user's moves that come before it. */
  readonly lead: Moves;
  /** The place before each step, and the end. */
  readonly stops: readonly number[];
  /** The stop that the user is at. */
  readonly step: number;
}

export function routeOf(state: State): Route | undefined {
  const { tab, tracks, moves, puzzle, draft } = state;
  if (tab === "edit" || tab === "play" || draft) return undefined;
  const name = tab === "replay" && tracks.better ? "better" : tab;
  const track = tracks[name] ?? (tab === "replay" ? { moves, place: 0 } : undefined);
  if (!track) return undefined;
  const sectionEnds = (track.sections ?? []).map(({ end }) => end);
  const places = [0, track.place, ...endsOfRuns(track.moves, puzzle.cols), ...sectionEnds];
  const stops = [...new Set(places)].sort((a, b) => a - b);
  return { name, track, lead: leadOf(state, tab), stops, step: stops.indexOf(track.place) };
}

/** All the moves from the start to the board on show. */
export function movesShown(state: State): Moves {
  const route = routeOf(state);
  if (route) return [...route.lead, ...route.track.moves.slice(0, route.track.place)];
  return state.tab === "solve" || state.tab === "learn" ? leadOf(state, state.tab) : state.moves;
}

/** The next steps, each with the board that it is made on. */
export function comingSteps(state: State, most: number): { step: Step; position: Position }[] {
  const route = routeOf(state);
  if (!route) return [];
  const { lead, track, stops, step } = route;
  return stops.slice(step + 1, step + 1 + most).map((end, ahead) => {
    const start = stops[step + ahead];
    const position = after(state.puzzle, [...lead, ...track.moves.slice(0, start)]);
    return { step: stepOfRun(track.moves.slice(start, end)), position };
  });
}

export function measure({ puzzle, metric }: State, moves: Moves): number {
  return lengthOf(moves, puzzle.cols, metric);
}

/** A solution that is shorter than the one being followed, and begins with the moves made of it. */
export function shorterWay(state: State): Moves | undefined {
  const [{ findings, puzzle }, track] = [state, state.tracks.solve];
  if (!findings || !track) return undefined;
  const made = track.moves.slice(0, track.place);
  return [findings.best, findings.onward?.moves ?? findings.best]
    .map((way) => joined(made, way, puzzle.cols))
    .filter((way) => measure(state, way) < measure(state, track.moves))
    .sort((a, b) => measure(state, a) - measure(state, b))[0];
}

/** Of what the solution on show is proven to be the shortest: the whole way, or what is left of it. */
export function proofOf(state: State): "whole" | "rest" | undefined {
  const [{ findings }, track] = [state, state.tracks.solve];
  if (!findings || !track) return undefined;
  if (measure(state, track.moves) === findings.lowerBound) return "whole";
  const { moves, made, isProven } = findings.onward ?? { moves: [], made: 0, isProven: false };
  const isOnIt =
    made <= track.place && moves.slice(0, made).every((it, at) => it === track.moves[at]);
  const isAsShort = measure(state, track.moves) <= measure(state, moves);
  return isProven && isOnIt && isAsShort ? "rest" : undefined;
}
