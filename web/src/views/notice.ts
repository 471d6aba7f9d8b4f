/** Messages, with their remedies as buttons. */

import type { Message } from "../state/change";
import { act } from "../store";
import { showBox } from "./box";
import { element } from "./dom";

export function showMessage(id: string, message: Message | undefined): void {
  const buttons = message?.remedies?.map(({ label, action }) => ({
    label,
    press(): void {
      act(action);
      // The button is gone, and the keyboard's focus with it.
      (element(id).querySelector("button") ?? element("solve")).focus();
    },
  }));
  showBox(id, message, buttons);
}

export function showNotice(notice: Message | undefined): void {
  showMessage("notice", notice);
  if (notice) element("notice").scrollIntoView({ block: "nearest" });
}
