/** What comes in by a paste, a drop or a chosen file, and the link that goes out. */

import { paste } from "../actions/texts";
import { textIn } from "../platform/files";
import { decoded } from "../platform/images";
import { linkTo } from "../state/link";
import { act, current, refresh, report } from "../store";
import { takeImage } from "../work/shot-reading";
import { onClick, onFileChosen, setText } from "./dom";

const COPIED_MILLISECONDS = 1500;

function takeText(text: string): void {
  if (act(paste, text)) scrollTo(0, 0);
}

async function takeFile(file: Blob): Promise<void> {
  try {
    const isImage = await decoded(file).then(Boolean, () => false);
    const text = isImage ? undefined : await textIn(file);
    if (text === undefined) await takeImage(file);
    else takeText(text);
  } catch (failure) {
    report("That file cannot be read", failure);
  }
}

/** Returns whether it took the data. */
function receive(data: DataTransfer | null, target: Element): boolean {
  const [text, file] = [data?.getData("text") ?? "", data?.files[0]];
  // A spreadsheet copies its cells both as text and as an image.
  if (file && !text.includes("\t")) {
    void takeFile(file);
    return true;
  }
  const isOneTile = /^\s*\d{0,3}\s*$/.test(text);
  if (isOneTile || target.matches("textarea")) return false;
  takeText(text);
  return true;
}

async function share(): Promise<void> {
  const hash = linkTo(current());
  if (!hash) return refresh({ title: "There is no link yet", text: "finish the board first" });
  const address = new URL(hash, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    setText("share", "Copied");
    setTimeout(() => setText("share", "Copy link"), COPIED_MILLISECONDS);
  } catch {
    refresh({ title: "Copy this link", text: `\n${address}` });
  }
}

onClick("share", share);
onFileChosen("choose-shot", takeFile);
document.onpaste = ({ clipboardData, target }): boolean =>
  !receive(clipboardData, target as Element);
document.ondrop = ({ dataTransfer, target }): boolean => !receive(dataTransfer, target as Element);
document.ondragover = (): boolean => false;
