/** The one box for what is wrong, with buttons that mend it. */

import { create, element } from "./dom";

export interface Remedy {
  label: string;
  act: () => void;
}

/** Lines after the first of `text` are an excerpt of the input. */
export function notify(title: string, text: string, remedies: Remedy[] = []): void {
  const [cause = "", ...excerpt] = text.split("\n");
  element("notice-title").textContent = title;
  element("notice-text").textContent =
    cause && `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`;
  element("notice-excerpt").textContent = excerpt.join("\n");
  const buttons = remedies.map(({ label, act }, index) =>
    Object.assign(create("button", index === 0 ? "primary" : "", label), { onclick: act }),
  );
  element("notice-actions").replaceChildren(...buttons);
  element("notice").hidden = false;
}

export function notifyFailure(title: string, failure: unknown): void {
  notify(title, failure instanceof Error ? failure.message : String(failure));
  element("notice").scrollIntoView({ block: "nearest" });
}

export function dismiss(): void {
  element("notice").hidden = true;
}
