// Keeps one whole release of the app in a cache of its own.
//
// Games on the device always open from that cache, so they start at once and stay on one release.
// A newer release installs beside it, and takes over only when no tab is in the middle of a game.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = "gridfold-release-";
const CACHE = PREFIX + release.id;
const NETWORK_TIMEOUT_MS = 5000;
const ANSWER_TIMEOUT_MS = 2000;

worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(release.files)));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherReleases().then(() => worker.clients.claim()));
});

worker.addEventListener("message", (event) => {
  if (event.data === "take-over-if-idle") event.waitUntil(takeOverIfIdle());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return;
  if (request.mode === "navigate") {
    const page = pageAt(url);
    if (page) event.respondWith(open(page, request));
  } else if (release.files.includes(url.pathname)) {
    event.respondWith(cached(url.pathname).then((response) => response ?? fetch(request)));
  }
});

worker.addEventListener("push", (event) => {
  if (!event.data) return;
  const { title, body, lang, path } = event.data.json();
  const icon = release.files.find((file) => file.includes("icon-192"));
  // The tag makes news of a game replace the last, and `renotify` makes it heard all the same.
  const options = { body, lang, icon, tag: path, renotify: true, data: path };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data, location.origin).href));
});

/**
 * In the tab that has it already, or in one that is not in the middle of a game, or in a new one.
 * @param {string} address
 */
async function show(address) {
  const tabs = await worker.clients.matchAll({ type: "window" });
  const same = tabs.find((tab) => tab.url === address);
  const tab = same ?? tabs.find((tab) => !/^\/(game|marking|analysis|puzzle|playground)/.test(new URL(tab.url).pathname));
  if (!tab) return worker.clients.openWindow(address);
  return Promise.allSettled([tab.focus(), same ?? tab.navigate(address)]);
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function takeOverIfIdle() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const answers = await Promise.all(tabs.map(isPlaying));
  if (!answers.includes(true)) await worker.skipWaiting();
}

/**
 * A tab that does not answer may be frozen in the middle of a game.
 * @param {Client} tab
 * @returns {Promise<boolean>}
 */
function isPlaying(tab) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data === true);
    tab.postMessage("playing?", [port2]);
    setTimeout(() => resolve(true), ANSWER_TIMEOUT_MS);
  });
}

/** @param {URL} url */
function pageAt(url) {
  // The server turns this one into an online game's address.
  if (url.searchParams.get("gameId")) return undefined;
  const pairs = url.search.slice(1).split("&");
  return release.routes.pages.find(
    ({ paths, query }) =>
      paths.some((path) => new RegExp(`^${path.replaceAll("*", "[^/]+")}$`).test(url.pathname)) &&
      (query === null || pairs.includes(query)),
  );
}

/**
 * @param {(typeof release.routes.pages)[number]} page
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function open(page, request) {
  const language = await (await caches.match("/language", { cacheName: "gridfold-preferences" }))?.text();
  const shell = await cached(page.shells[language ?? ""] ?? page.shells[release.routes.languages[0]]);
  if (!shell) return fetch(request);
  if (page.onDevice) return shell;
  return new Promise((resolve) => {
    fetch(request).then((fresh) => resolve(fresh.status < 500 ? fresh : shell), () => resolve(shell));
    setTimeout(() => resolve(shell), NETWORK_TIMEOUT_MS);
  });
}

/** @param {string} address */
function cached(address) {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true });
}
