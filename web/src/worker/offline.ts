// The service worker. It keeps one whole version of the page, so that files of two never mix.

declare const self: ServiceWorkerGlobalScope;
/** Written by `vite.config.ts`. */
declare const BUILD: { version: string; files: string[] };

// Copies of the page at other paths of this host have caches of their own.
const FAMILY = `oneortwo ${self.registration.scope} `;
const CACHE = FAMILY + BUILD.version;

async function store(): Promise<void> {
  const cache = await caches.open(CACHE);
  const files = ["./", ...BUILD.files.filter((file) => file !== "index.html")];
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const url = request.url.replace(/index\.html(?=$|[?#])/, "");
  const stored = await caches.match(url, {
    cacheName: CACHE,
    ignoreSearch: true,
    ignoreVary: true,
  });
  return stored ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

export {};
