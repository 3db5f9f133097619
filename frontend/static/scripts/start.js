// Brings a prerendered page to life: loads its messages and its wasm, and lends the wasm the
// few things that are smaller or safer in JavaScript. `src/host.rs` is the other side.
import { think } from "./engine.js";
import * as messages from "./messages.js";
import { arrived, watchScrolling } from "./navigation.js";
import { keepOffline, rememberLanguage, setPlaying, showConnection } from "./offline.js";
import { count, hasPrivacySignal, reportPanic, startTelemetry } from "./telemetry.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/**
 * Replaces the app with the recovery screen. After a panic the wasm cannot draw anything.
 * @param {string} cause
 * @returns {boolean} Whether this was the first failure.
 */
function showRecovery(cause) {
  const recovery = /** @type {HTMLElement} */ (document.getElementById("recovery"));
  if (!recovery.hidden) return false;
  app.remove();
  document.getElementById("account")?.remove();
  document.getElementById("intro")?.remove();
  document.getElementById("preview")?.remove();
  document.getElementById("toasts")?.remove();
  recovery.querySelector("pre")?.append(cause);
  recovery.querySelector("button")?.addEventListener("click", () => location.reload());
  recovery.hidden = false;
  recovery.focus();
  // Otherwise the dead router would swallow the header's links.
  document.addEventListener("click", (event) => event.stopPropagation());
  return true;
}

/**
 * Only the first failure is reported. Any others follow from it.
 * @param {string} cause
 */
function crash(cause) {
  if (showRecovery(cause)) reportPanic(cause);
}

/** @returns {Promise<void>} */
function firstPaint() {
  return new Promise((resolve) => {
    if (document.hidden) resolve();
    requestAnimationFrame(() => setTimeout(resolve));
  });
}

// The browser compiles each wasm function when it is first called, so drawing a whole page at once
// would block a phone for a quarter of a second. While starting, `ui::Later` takes turns instead.
let isStarting = !document.hidden;
let lastTurn = Promise.resolve();

/** @returns {Promise<void> | undefined} a task of one's own, or nothing once the app has started */
function takeTurn() {
  if (!isStarting) return undefined;
  return (lastTurn = lastTurn.then(() => new Promise((resolve) => setTimeout(resolve))));
}

async function finishStarting() {
  // A part that is drawn in its turn may ask for more turns.
  for (let turn; turn !== lastTurn && isStarting; ) await (turn = takeTurn());
  isStarting = false;
}

/**
 * Not by `compileStreaming`, which decodes on the main thread whatever has arrived, and on a fast
 * network or from the cache that is all of it.
 * @param {string} address
 */
async function compile(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function start() {
  const { glue, wasm, messages: catalogue } = app.dataset;
  if (!glue || !wasm || !catalogue) return;
  // Some failures inside Yew are thrown as exceptions, and never reach the panic hook.
  addEventListener("error", ({ filename, message }) => (filename.endsWith(glue) || filename.includes(wasm)) && crash(message));
  // On a slow network, the board should not have to share it with the code.
  await firstPaint();
  const module = compile(wasm);
  /** @type {[{ default: (options: object) => Promise<unknown> }, void]} */
  const [bindings] = await Promise.all([import(glue), messages.load(catalogue)]);
  await bindings.default({ module_or_path: module });
  await finishStarting();
  app.dataset.ready = "";
}

/** @param {string} key */
const subscribeToPush = async (key) => (await import("./push.js")).subscribe(key);

Object.assign(window, { gridfold: { ...messages, arrived, count, crash, hasPrivacySignal, rememberLanguage, setPlaying, subscribeToPush, takeTurn, think } });
showConnection();
watchScrolling();
// On another site's page, nothing is stored or counted.
const isEmbedded = document.body.classList.contains("embedded");
if (!isEmbedded) startTelemetry();
start().then(isEmbedded ? null : keepOffline, (error) => showRecovery(String(error)));
