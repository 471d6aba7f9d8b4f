/** The page's one state. Views and background work change it only by actions. */

import { carryGoal } from "./actions/goals";
import { openAddress } from "./actions/texts";
import { browser } from "./platform/browser";
import { amend, Refusal, type Change, type Message } from "./state/change";
import { History } from "./state/history";
import type { State } from "./state/state";
import { causeOf } from "./state/words";

let show: (change: Change) => void;

export const history = new History(browser, {
  open: openAddress,
  carry: carryGoal,
  show: (change): void => show(change),
});

export function begin(view: typeof show): void {
  show = view;
  addEventListener("popstate", () => history.follow());
  history.begin();
}

export function current(): State {
  return history.current;
}

/** Returns whether the action succeeded. If not, the user is told why. */
export function act<Given extends unknown[]>(
  action: (state: State, ...given: Given) => Change,
  ...given: Given
): boolean {
  let change;
  try {
    change = action(current(), ...given);
  } catch (failure) {
    report("That did not work", failure);
    return false;
  }
  history.apply(change);
  return true;
}

/** Shows the state anew, for when work begins or ends. A notice stays until the user's next change. */
export function refresh(notice?: Message): void {
  show({ ...amend(current()), notice });
}

export function report(title: string, failure: unknown): void {
  refresh(failure instanceof Refusal ? failure : { title, text: causeOf(failure) });
}
