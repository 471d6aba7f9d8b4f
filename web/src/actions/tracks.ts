/** Following moves, and choosing which. Only the user ever changes the steps on show. */

import type { Metric } from "taquin";
import { amend, change, type Change } from "../state/change";
import { comingSteps, routeOf, shorterWay } from "../state/route";
import type { Detour, State, Track } from "../state/state";

export function withTrack(state: State, name: keyof State["tracks"], track?: Track): State {
  return { ...state, tracks: { ...state.tracks, [name]: track } };
}

export function seek(state: State, place: number): Change {
  const route = routeOf(state);
  return amend(route ? withTrack(state, route.name, { ...route.track, place }) : state);
}

export function stepBy(state: State, steps: number): Change {
  const route = routeOf(state);
  return seek(state, route?.stops[route.step + steps] ?? route?.track.place ?? 0);
}

/** Makes as much of the next step as pushing the tile on `cell` does. */
export function pushTile(state: State, cell: number): Change {
  const made = (comingSteps(state, 1)[0]?.step.cells.indexOf(cell) ?? -1) + 1;
  return seek(state, (routeOf(state)?.track.place ?? 0) + made);
}

export function switchToShorter(state: State): Change {
  const [moves, track] = [shorterWay(state), state.tracks.solve];
  return moves && track ? change(withTrack(state, "solve", { ...track, moves })) : amend(state);
}

export function chooseMetric(state: State, metric: Metric): Change {
  return change(withTrack({ ...state, metric, findings: undefined }, "solve"));
}

/** Whether the solution and the lesson begin at the start, or where the user's moves end. */
export function chooseBeginning(state: State, isFromStart: boolean): Change {
  return change(
    withTrack(withTrack({ ...state, isFromStart, findings: undefined }, "solve"), "learn"),
  );
}

export function showOwnSolve(state: State): Change {
  return amend(withTrack(state, "better"));
}

export function showBestSolve(state: State): Change {
  return amend(withTrack(state, "better", state.review && { moves: state.review.best, place: 0 }));
}

/** Both the user's solve and the one without this detour go to where they part. */
export function showBetterWay(state: State, { start, way, rejoins }: Detour): Change {
  const own = seek(showOwnSolve(state).state, start).state;
  const moves = [...state.moves.slice(0, start), ...way, ...state.moves.slice(rejoins)];
  return amend(withTrack(own, "better", { moves, place: start }));
}
