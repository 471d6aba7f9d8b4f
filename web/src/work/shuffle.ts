/** Shuffles. One at a distance takes a search. */

import type { Level } from "taquin";
import { dealOf, takeDeal } from "../actions/boards";
import { questionOf } from "../state/state";
import { causeOf } from "../state/words";
import { act, current, refresh } from "../store";
import { Engine } from "./engine";

const DEAL_SECONDS = 10;

const engine = new Engine();
let isDealing = false;

export function isShuffling(): boolean {
  return isDealing;
}

export async function shuffle(size?: [number, number]): Promise<void> {
  const [deal, question] = [dealOf(current(), size), questionOf(current(), "play")];
  const { goal, distance } = deal;
  engine.stop();
  isDealing = distance > 0;
  if (!isDealing) return void act(takeDeal, deal);
  refresh();
  try {
    const options = { goal, distance, timeLimit: DEAL_SECONDS };
    const [{ board }] = (await engine.call("levels", [deal.size, 1, options])) as [Level];
    isDealing = false;
    // What the user did meanwhile wins.
    if (question === questionOf(current(), "play")) act(takeDeal, deal, board);
    else refresh();
  } catch (failure) {
    isDealing = false;
    refresh({ title: "No board was made", text: `${causeOf(failure)}; try an easier difficulty` });
  }
}
