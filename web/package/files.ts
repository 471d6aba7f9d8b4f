// The WebAssembly files that lie beside the module.

interface NodeProcess {
  getBuiltinModule(name: "fs"): { readFileSync(file: URL): BufferSource };
}

/** Node's fetch takes no file, and an import of its modules would trip bundlers. */
export function bytesOf(file: URL): BufferSource | undefined {
  const node = (globalThis as { process?: NodeProcess }).process;
  return file.protocol === "file:" ? node?.getBuiltinModule("fs").readFileSync(file) : undefined;
}

/**
 * Vite's dev server moves the module away from `file`, and answers for it with a page or an error.
 * It does resolve the name that the package exports, which is in `exported`.
 */
export async function sourceOf(file: URL, exported: URL): Promise<BufferSource | Response> {
  const bytes = bytesOf(file);
  if (bytes) return bytes;
  const response = await fetch(file);
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  if (response.ok && !isPage) return response;
  const moved = await fetch(exported).catch(() => undefined);
  return moved?.ok ? moved : response;
}
