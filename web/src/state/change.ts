/** What an action does. Actions are functions of the state, so one that throws has changed nothing. */

import type { State } from "./state";
import { causeOf } from "./words";

export interface Remedy {
  readonly label: string;
  readonly action: (state: State) => Change;
}

export interface Message {
  readonly title: string;
  /** Lines after the first are an excerpt of the input. */
  readonly text: string;
  readonly remedies?: readonly Remedy[];
}

export interface Change {
  readonly state: State;
  readonly kind: "amend" | "change" | "replace";
  readonly notice?: Message;
}

/** What is not worth undoing, such as the tab or the place in a solution. */
export function amend(state: State): Change {
  return { state, kind: "amend" };
}

/** A small change, such as a move or a typed tile. */
export function change(state: State, notice?: Message): Change {
  return { state, kind: "change", notice };
}

/** One that replaces the user's work or opens another screen, which Back undoes too. */
export function replace(state: State, notice?: Message): Change {
  return { state, kind: "replace", notice };
}

export class Refusal extends Error implements Message {
  constructor(
    readonly title: string,
    readonly text: string,
    readonly remedies?: readonly Remedy[],
  ) {
    super(text);
  }
}

/** Gives a failure of `work` its title. */
export function orRefuse<T>(title: string, work: () => T): T {
  try {
    return work();
  } catch (failure) {
    throw failure instanceof Refusal ? failure : new Refusal(title, causeOf(failure));
  }
}
