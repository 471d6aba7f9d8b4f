/** The stages of a lesson, or the phases of a solve. */

import { seek } from "../../actions/tracks";
import type { Section, Track } from "../../state/state";
import { capitalised, sentence } from "../../state/words";
import { create, element, setText } from "../dom";
import { byHand } from "./playback";

let listed: readonly Section[] | undefined;

export function showSections(track: Track | undefined): void {
  const [list, sections = []] = [element("sections"), track?.sections];
  if (listed !== track?.sections) {
    listed = track?.sections;
    const item = ({ title, brief }: Section, at: number): HTMLElement =>
      listItem(capitalised(title), brief, () => byHand(seek, sections[at - 1]?.end ?? 0));
    list.replaceChildren(...sections.map(item));
  }
  const coming = sections.findIndex(({ end }) => end > (track?.place ?? 0));
  const now = coming < 0 ? sections.length - 1 : coming;
  [...list.children].forEach((item, at) => (item.ariaCurrent = at === now ? "step" : null));
  element("section").hidden = list.hidden = sections.length === 0;
  setText("section-title", `${now + 1}. ${capitalised(sections[now]?.title ?? "")}`);
  setText("section-note", sentence(sections[now]?.note ?? ""));
}

/** On a phone the list lies far below the board, which is what a choice changes. */
export function listItem(title: string, brief: string, choose: () => void): HTMLElement {
  const [item, button] = [create("li", ""), create("button", "")];
  button.append(create("span", "", title), create("small", "", brief));
  button.onclick = (): void => {
    choose();
    if (element("stage").getBoundingClientRect().top < 0) scrollTo(0, 0);
  };
  item.append(button);
  return item;
}
