// Runs the engine off the page's thread. Requests take turns in short slices, so that a new one or
// a cancellation is noticed soon. `engine.js` is the other side, and `src/bin/worker.rs` the wasm.

/** @typedef {{ think(millis: number): string | undefined, isComplete(): boolean, free(): void }} Analysis */
/**
 * @typedef {object} Engine
 * @property {(options: object) => Promise<unknown>} default
 * @property {(position: Uint8Array, level: number, seed: number, millis: number) => string | undefined} choose
 * @property {{ of(position: Uint8Array): Analysis | undefined }} Analysis
 */
/** @typedef {{ id: number, position: Uint8Array, level: number, millis: number }} EngineRequest */

/** With the way there and back, a move takes under a second. */
const MOVE_MS = 900;
const FIRST_SLICE_MS = 40;
const LONGEST_SLICE_MS = 250;

/** @type {Set<number>} */
const wanted = new Set();
/** @type {Promise<Engine>} */
let loading;

/**
 * @param {{ engineGlue: string, engineWasm: string }} addresses
 * @returns {Promise<Engine>}
 */
async function load({ engineGlue, engineWasm }) {
  /** @type {[Engine, Response]} */
  const [engine, module] = await Promise.all([import(engineGlue), fetch(engineWasm)]);
  await engine.default({ module_or_path: module });
  return engine;
}

const pause = (millis = 0) => new Promise((resolve) => setTimeout(resolve, millis));

/** @param {EngineRequest} request */
async function choose({ id, position, level, millis }) {
  const [engine, soonest] = [await loading, pause(millis)];
  if (!wanted.has(id)) return;
  const answer = engine.choose(position, level, Math.random() * 2 ** 32, MOVE_MS);
  await soonest;
  postMessage({ id, answer, isLast: true });
}

/** @param {EngineRequest} request */
async function analyse({ id, position, millis }) {
  const analysis = (await loading).Analysis.of(position);
  if (!analysis) return postMessage({ id, isLast: true });
  let spent = 0;
  // Requests that were cancelled while they queued are dropped here, before any work.
  for (await pause(); wanted.has(id); await pause()) {
    const slice = Math.min(spent + FIRST_SLICE_MS, LONGEST_SLICE_MS, millis - spent);
    const answer = analysis.think(slice);
    spent += slice;
    const isLast = analysis.isComplete() || spent >= millis;
    postMessage({ id, answer, isLast });
    if (isLast) break;
  }
  analysis.free();
}

onmessage = ({ data }) => {
  if (!data.id) {
    loading = load(data);
    // The first request reports a failure.
    loading.catch(() => {});
  } else if (data.position) {
    wanted.add(data.id);
    // The page then starts a new worker for its next request.
    (data.level ? choose : analyse)(data).catch((error) => postMessage({ failure: String(error) }));
  } else {
    wanted.delete(data.id);
  }
};
