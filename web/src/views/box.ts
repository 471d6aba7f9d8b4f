/** A box that says what is wrong, with buttons that mend it. */

import { sentence } from "../state/words";
import { create, element } from "./dom";

export function showBox(
  id: string,
  message: { title: string; text: string } | undefined,
  buttons: readonly { label: string; press: () => void }[] = [],
): void {
  const box = element(id);
  box.hidden = !message;
  if (!message) return box.replaceChildren();
  const [cause = "", ...excerpt] = message.text.split("\n");
  const row = create("div", "row");
  for (const { label, press } of buttons) {
    row.append(Object.assign(create("button", "", label), { onclick: press }));
  }
  const parts = [
    create("strong", "", message.title),
    create("p", "", sentence(cause)),
    create("pre", "", excerpt.join("\n")),
    row,
  ];
  // A screen reader would speak it again, and a button would lose the focus.
  if (box.textContent !== parts.map((part) => part.textContent).join(""))
    box.replaceChildren(...parts);
  else
    box.querySelectorAll("button").forEach((it, at) => (it.onclick = buttons[at]?.press ?? null));
}
