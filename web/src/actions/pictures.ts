/** The picture on the tiles. */

import { amend, change, type Change } from "../state/change";
import type { State } from "../state/state";

export function usePicture(state: State, image: string, aspect: number): Change {
  return change({ ...state, picture: { image, aspect, hasNumbers: true }, pieces: undefined });
}

export function removePicture(state: State): Change {
  return change(state.pieces ? { ...state, pieces: undefined } : { ...state, picture: undefined });
}

export function showNumbers(state: State, hasNumbers: boolean): Change {
  const { pieces, picture } = state;
  if (pieces) return amend({ ...state, pieces: { ...pieces, hasNumbers } });
  return amend({ ...state, picture: picture && { ...picture, hasNumbers } });
}
