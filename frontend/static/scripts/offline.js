// Shows when the network is gone, and looks after the service worker that makes that bearable.

/** The page has had its turn on the network by then. */
const SETTLE_MS = 1500;

let playing = false;
/** The page's, until another is chosen: registering must not undo a choice made just before. */
let chosenLanguage = document.documentElement.lang;

export function showConnection() {
  const show = () => document.getElementById("offline")?.toggleAttribute("hidden", navigator.onLine);
  addEventListener("online", show);
  addEventListener("offline", show);
  show();
}

/**
 * While any tab is in the middle of a game, a new release waits.
 * @param {boolean} value
 */
export function setPlaying(value) {
  const ended = playing && !value;
  playing = value;
  if (ended) void offerRelease();
}

/**
 * The service worker cannot read the cookie that picks a page's language.
 * @param {string} language
 */
export async function rememberLanguage(language) {
  chosenLanguage = language;
  try {
    await (await caches.open("gridfold-preferences")).put("/language", new Response(language));
  } catch {
    // Without caches there is no service worker to tell.
  }
}

async function offerRelease() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  registration?.waiting?.postMessage("take-over-if-idle");
}

export function keepOffline() {
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.onmessage = ({ ports }) => ports[0]?.postMessage(playing);
  setTimeout(() => register().catch((error) => console.warn("Offline play is unavailable.", error)), SETTLE_MS);
}

async function register() {
  await rememberLanguage(chosenLanguage);
  const registration = await navigator.serviceWorker.register("/service-worker.js");
  const offerOnceInstalled = () => registration.installing?.addEventListener("statechange", offerRelease);
  registration.addEventListener("updatefound", offerOnceInstalled);
  offerOnceInstalled();
  await offerRelease();
  if (navigator.onLine && registration.active) await registration.update();
}
