/** Small helpers for the page. Text only ever enters it as text. */

import type { Direction } from "taquin";
import type { Step } from "./puzzle";

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

export function create<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  text = "",
): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function setVariables(target: HTMLElement, values: Record<string, number | string>): void {
  for (const [name, value] of Object.entries(values)) {
    target.style.setProperty(`--${name}`, String(value));
  }
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function setEnabled(id: string, isEnabled: boolean): void {
  element(id).ariaDisabled = String(!isEnabled);
}

export function count(amount: number, unit: string): string {
  return `${amount.toLocaleString("en")} ${unit}${amount === 1 ? "" : "s"}`;
}

export function arrowKey({ key }: KeyboardEvent): Direction | undefined {
  return key.startsWith("Arrow")
    ? (key.slice("Arrow".length).toLowerCase() as Direction)
    : undefined;
}

/** A step in words, such as "Slide 7 down", with an arrow. */
export function stepCard({ direction, tiles }: Step): HTMLElement {
  const names = tiles.length > 3 ? `${tiles[0]} … ${tiles.at(-1)}` : tiles.join(", ");
  const card = create("div", `step ${direction}`);
  card.classList.toggle("wordy", names.length > 6);
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  ) as [SVGElement, SVGElement];
  use.setAttribute("href", "#i-arrow");
  svg.append(use);
  card.append(svg, create("span", "", `Slide ${names} ${direction}`));
  return card;
}
