/** Small helpers for the page. Text only ever enters it as text. */

import type { Direction } from "taquin";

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

/** A screen reader speaks a live region again if it is given the same text anew. */
export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function setEnabled(id: string, isEnabled: boolean): void {
  element(id).ariaDisabled = String(!isEnabled);
}

export function onClick(id: string, act: () => unknown): void {
  element(id).onclick = (): void => void (element(id).ariaDisabled === "true" || act());
}

/** The button `id` opens a chooser for one file. */
export function onFileChosen(id: string, take: (file: File) => unknown): void {
  const input = element<HTMLInputElement>(`${id}-file`);
  onClick(id, () => input.click());
  input.onchange = (): void => {
    const file = input.files?.[0];
    if (file) take(file);
    input.value = "";
  };
}

export function fillWithSides(choice: HTMLSelectElement, most: number): void {
  for (let side = 1; side <= most; side++) choice.append(new Option(String(side)));
}

/** Draws the eye to something that is already there. */
export function flash(target: HTMLElement): void {
  target.scrollIntoView({ block: "nearest" });
  target.animate({ opacity: [0.3, 1] }, { duration: 400 });
}

export function arrowKey({ key }: KeyboardEvent): Direction | undefined {
  return key.startsWith("Arrow")
    ? (key.slice("Arrow".length).toLowerCase() as Direction)
    : undefined;
}
