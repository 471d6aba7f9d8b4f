// The WebAssembly files that lie beside the module.

interface NodeProcess {
  getBuiltinModule(name: "fs"): { readFileSync(file: URL): BufferSource };
}

/** Node's fetch takes no file, and an import of its modules would trip bundlers. */
export function bytesOf(file: URL): BufferSource | undefined {
  const node = (globalThis as { process?: NodeProcess }).process;
  return file.protocol === "file:" ? node?.getBuiltinModule("fs").readFileSync(file) : undefined;
}
