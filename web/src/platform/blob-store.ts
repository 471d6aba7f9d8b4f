/** Blobs that outlive a visit where the browser allows it, and else last as long as the page. */

import { createStore, delMany, entries, set } from "idb-keyval";

interface Kept {
  readonly blob: Blob;
  readonly time: number;
}

export class BlobStore {
  readonly #database;
  readonly #kept = new Map<string, Kept>();
  readonly #loaded: Promise<void>;

  /** Beyond `mostBytes`, the oldest go. */
  constructor(
    name: string,
    private readonly mostBytes: number,
  ) {
    this.#database = createStore(`taquin-${name}`, name);
    this.#loaded = ifAllowed(async () => {
      for (const [key, kept] of await entries<string, Kept>(this.#database)) {
        if (!this.#kept.has(key)) this.#kept.set(key, kept);
      }
    });
  }

  async all(): Promise<Map<string, Blob>> {
    await this.#loaded;
    return new Map([...this.#kept].map(([key, { blob }]) => [key, blob]));
  }

  /** Those that are `inUse` stay, however old. */
  put(key: string, blob: Blob, inUse: readonly string[] = []): void {
    const kept = { blob, time: Date.now() };
    this.#kept.set(key, kept);
    void ifAllowed(() => set(key, kept, this.#database));
    let bytes = 0;
    for (const [other, { blob }] of [...this.#kept].sort(([, a], [, b]) => b.time - a.time)) {
      bytes += blob.size;
      if (bytes > this.mostBytes && other !== key && !inUse.includes(other)) this.delete(other);
    }
  }

  delete(key: string): void {
    this.#kept.delete(key);
    void ifAllowed(() => delMany([key], this.#database));
  }
}

async function ifAllowed(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch {
    // A private window or a full disk leaves the copy in memory.
  }
}
