// Starts the engine's worker at the first request, and hands each answer to whoever asked.

/** @typedef {(answer: string | undefined, isLast: boolean) => void} Listener No answer is a failure. */

/** @type {Map<number, Listener>} */
const listeners = new Map();
/** @type {Worker | undefined} */
let worker;
let lastId = 0;

/** @param {string | undefined} cause */
function fail(cause) {
  console.warn("The engine stopped.", cause);
  worker?.terminate();
  worker = undefined;
  const waiting = [...listeners.values()];
  listeners.clear();
  for (const listener of waiting) listener(undefined, true);
}

function start() {
  const started = new Worker("./engine-worker.js", { type: "module" });
  started.onerror = ({ message }) => fail(message);
  started.onmessage = ({ data: { id, answer, isLast, failure } }) => (failure ? fail(failure) : listeners.get(id)?.(answer, isLast));
  started.postMessage({ ...document.getElementById("app")?.dataset });
  return started;
}

/**
 * Asks for a move at a level, no sooner than `millis`. Level 0 asks for that long an analysis.
 * @param {Uint8Array} position a view of the wasm's memory
 * @param {number} level
 * @param {number} millis
 * @param {Listener} listener
 * @returns {() => void} cancels the request
 */
export function think(position, level, millis, listener) {
  const id = ++lastId;
  listeners.set(id, listener);
  (worker ??= start()).postMessage({ id, position: position.slice(), level, millis });
  return () => listeners.delete(id) && worker?.postMessage({ id });
}
