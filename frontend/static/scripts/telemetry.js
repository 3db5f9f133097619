// Tells this server, and no other, how the app is doing. `docs/operations.md` lists what is sent.

const WEB_VITALS = "./vendor/web-vitals.js";
const SEND_EVERY_MS = 60_000;
/** The most that the server takes in one count, and in one vital. */
const MAX_COUNT = 1000;
const MAX_VITAL = 600_000;
/** The page has had its turn on the network by then. */
const SETTLE_MS = 1000;

/** @typedef {{ vitals: Record<string, number>, counts: Record<string, number>, panic?: string }} Report */
/** @type {Map<string, Report>} What is waiting to be sent, by the kind of page. */
const unsent = new Map();

export function hasPrivacySignal() {
  return "globalPrivacyControl" in navigator && navigator.globalPrivacyControl === true;
}

function isAllowed() {
  try {
    return !hasPrivacySignal() && localStorage.getItem("gridfold.v1.telemetry") !== "off";
  } catch {
    // Without storage, nobody could opt out.
    return false;
  }
}

/** Never the address itself, which may name a game or a player. */
function kindOfPage() {
  const { pathname } = location;
  const kind = { "/": "home", "/game": "device", "/marking": "marking" }[pathname];
  return kind ?? (pathname.startsWith("/game/") ? "online" : "other");
}

/** @param {string} page */
function reportOf(page) {
  const report = unsent.get(page) ?? { vitals: {}, counts: {} };
  unsent.set(page, report);
  return report;
}

function send() {
  for (const [page, report] of isAllowed() ? unsent : []) {
    const body = JSON.stringify({ page, ...report });
    fetch("/telemetry", { method: "POST", body, keepalive: true, credentials: "omit", referrer: "" }).catch(() => {});
  }
  unsent.clear();
}

/** @param {string} event */
export function count(event) {
  if (!isAllowed()) return;
  const { counts } = reportOf(kindOfPage());
  counts[event] = (counts[event] ?? 0) + 1;
  if (counts[event] === MAX_COUNT) send();
}

/**
 * Sends only the place in the source, since a message may quote what someone typed.
 * @param {string} cause
 */
export function reportPanic(cause) {
  const place = /^panicked at \S*?([\w./-]{1,100}:\d+:\d+)/.exec(cause) ?? /^(?:Uncaught )?(\w{0,30}Error)\b/.exec(cause);
  reportOf(kindOfPage()).panic = place?.[1] ?? "unknown";
  send();
}

/** @param {string} page */
async function measure(page) {
  if (!isAllowed()) return;
  /** @type {Record<string, (report: (metric: { id: string, name: string, value: number }) => void) => void>} */
  const { onCLS, onFCP, onINP, onLCP, onTTFB } = await import(WEB_VITALS);
  // CLS and INP are told again each time that the tab is hidden, and a histogram takes nothing back.
  const told = new Set();
  for (const watch of [onCLS, onFCP, onINP, onLCP, onTTFB]) {
    watch(({ id, name, value }) => {
      if (!told.has(id) && value <= MAX_VITAL) reportOf(page).vitals[name] = value;
      told.add(id);
    });
  }
}

export function startTelemetry() {
  const page = kindOfPage();
  // The browser keeps what it has measured, so the library can come late.
  const measureSoon = () => setTimeout(() => measure(page).catch(() => {}), SETTLE_MS);
  addEventListener("load", measureSoon);
  // The library listens as this event comes down, so its last figures are in by the time it goes up.
  addEventListener("visibilitychange", () => document.hidden && send());
  addEventListener("pagehide", send);
  setInterval(send, SEND_EVERY_MS);
}
