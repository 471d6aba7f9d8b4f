/** What a file holds. Its name and its type are the guesses of other programs, so its bytes tell. */

/** As much as the solver reads for one board. */
const MOST_TEXT_BYTES = 4 << 20;

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0)
    ? "utf-16be"
    : "utf-8";
}

/** Unless the file is binary. */
export async function textIn(file: Blob): Promise<string | undefined> {
  if (file.size > MOST_TEXT_BYTES) return undefined;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  return text.includes("\0") ? undefined : text;
}
