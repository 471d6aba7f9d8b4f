/** Going from tab to tab, which changes nothing else. */

import { canOpen, openTab } from "../actions/game";
import { TABS, type State, type Tab } from "../state/state";
import { act, current } from "../store";
import { element, flash, onClick } from "./dom";
import { showNotice } from "./notice";

export function showTabs({ tab, draft }: State): void {
  for (const each of TABS)
    element(`tab-${each}`).ariaPressed = String(each === (draft ? "edit" : tab));
}

export function goTo(tab: Tab): void {
  if (!canOpen(current(), tab)) return flash(element(current().draft ? "shot-heading" : "fault"));
  showNotice(undefined);
  act(openTab, tab);
  if (tab === "edit") return;
  element("board").focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  scrollTo(0, 0);
}

for (const tab of TABS) onClick(`tab-${tab}`, () => goTo(tab));
