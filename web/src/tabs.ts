/** Going from tab to tab, which changes nothing else. */

import { element } from "./dom";
import { amend, current } from "./history";
import { dismiss } from "./notice";
import type { Tab } from "./state";
import { verdictOf } from "./verdict";

export function openTab(tab: Tab): void {
  const state = current();
  if (tab !== "edit" && (state.shot?.failure || verdictOf(state.puzzle).kind !== "sound")) {
    element("fault").scrollIntoView({ block: "nearest" });
    element("fault").animate({ opacity: [0.3, 1] }, { duration: 400 });
    return;
  }
  dismiss();
  amend({ ...state, tab });
  if (tab === "edit") return;
  element("board").focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  scrollTo(0, 0);
}
