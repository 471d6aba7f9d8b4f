// Calls to the WebAssembly take and give JSON text.

/** `known` are the options that the call takes, and `more` its other arguments and defaults. */
export function request(options: object, known: string[], more: Record<string, unknown>): string {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`there is no option "${unknown}": use one of ${known.join(", ")}`);
  }
  // As text, a null would be a lone blank, which is a board.
  if ("board" in more && typeof more.board !== "string" && !Array.isArray(plain(more.board))) {
    throw new TypeError("a board is an array or text");
  }
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return JSON.stringify(
    { ...more, ...Object.fromEntries(given) },
    function (this: Record<string, unknown>, name) {
      // The value that is passed has been through `toJSON`, which makes a Buffer an object.
      return plain(this[name]);
    },
  );
}

function plain(value: unknown): unknown {
  if (ArrayBuffer.isView(value) && "length" in value) return Array.from(value as Uint8Array);
  return typeof value === "bigint" ? value.toString() : value;
}

/** The answers are those of the command's `--format json`, with their names in camel case. */
export function parsed(json: string): unknown {
  const camel = (name: string): string => name.replace(/_./g, (at) => at.slice(1).toUpperCase());
  return JSON.parse(json, (_, value: unknown) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).map(([name, item]) => [camel(name), item]))
      : value,
  );
}
