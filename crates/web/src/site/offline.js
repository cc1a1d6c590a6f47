// The service worker, which keeps a copy of the site so that it opens without a connection.

// `scripts/build-site` fills these in. A new version makes the browser fetch all the files anew.
const VERSION = "";
const FILES = [""];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Copies of the site under other paths of the same host have caches of their own. */
const PREFIX = `ludograph ${worker.registration.scope} `;

async function keepFiles() {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOldVersions() {
  const names = await caches.keys();
  const old = names.filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const cache = await caches.open(PREFIX + VERSION);
  // Some hosts redirect `index.html` to its folder, so the page is kept under the folder's address.
  const address = request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  return (await cache.match(address, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
