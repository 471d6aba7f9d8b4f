/** Keeps one build's files, so that the page works offline. */

/** A digest of the files, which `web/build` fills in. A new one makes the browser install this anew. */
declare const BUILD: string;
/** The reader of images is not among them: it is kept once it has been used. */
const FIRST_FILES = ["./", "icon.svg", "style.css", "boot.js", "worker.js", "taquin.wasm"];

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as {
  addEventListener(type: string, listen: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
  registration: { scope: string };
};
/** Other pages may share the origin, and so its caches. */
const FAMILY = `taquin ${scope.registration.scope} `;
const CACHE = FAMILY + BUILD;

function fresh(address: string): Request {
  return new Request(address, { cache: "no-cache" });
}

async function install(): Promise<void> {
  await (await caches.open(CACHE)).addAll(FIRST_FILES.map(fresh));
  await scope.skipWaiting();
}

async function dropOlderBuilds(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function answer({ url }: Request): Promise<Response> {
  const address = url.replace(/(index\.html)?([?#].*)?$/, "");
  // Storage that is full or refused must not cost the page its file.
  const cache = await caches.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(address).catch(() => undefined);
  if (kept) return kept;
  const response = await fetch(fresh(address));
  if (response.ok) await cache?.put(address, response.clone()).catch(() => undefined);
  return response;
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
scope.addEventListener("fetch", (event) => {
  const own = [...FIRST_FILES, "index.html", "taquin-image.wasm"];
  const { pathname } = new URL(event.request.url);
  if (own.some((file) => new URL(file, scope.registration.scope).pathname === pathname)) {
    event.respondWith(answer(event.request));
  }
});

export {};
