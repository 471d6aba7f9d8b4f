/** Boxes that say what is wrong, with buttons that mend it. */

import { create, element, sentence } from "./dom";

export interface Remedy {
  label: string;
  act: () => void;
}

export interface Message {
  title: string;
  /** Lines after the first are an excerpt of the input. */
  text: string;
  remedies?: Remedy[];
}

export function showMessage(id: string, message: Message | undefined): void {
  const box = element(id);
  box.hidden = !message;
  if (!message) return box.replaceChildren();
  const [cause = "", ...excerpt] = message.text.split("\n");
  const buttons = create("div", "row");
  for (const { label, act } of message.remedies ?? []) {
    const button = create("button", buttons.hasChildNodes() ? "" : "primary", label);
    buttons.append(Object.assign(button, { onclick: act }));
  }
  box.replaceChildren(
    create("strong", "", message.title),
    create("p", "", sentence(cause)),
    create("pre", "", excerpt.join("\n")),
    buttons,
  );
}

/** It stays until the user's next change. */
export function notify(title: string, text: string, remedies?: Remedy[]): void {
  showMessage("notice", { title, text, remedies });
  element("notice").scrollIntoView({ block: "nearest" });
}

export function notifyAll(notices: readonly string[]): void {
  if (notices.length > 0) notify("", notices.map(sentence).join(" "));
}

export function notifyFailure(title: string, failure: unknown): void {
  notify(title, failure instanceof Error ? failure.message : String(failure));
}

export function dismiss(): void {
  showMessage("notice", undefined);
}
