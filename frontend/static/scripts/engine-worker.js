// Runs the engine off the page's thread. Requests take turns in short slices, so that a new one or
// a cancellation is noticed soon. `engine.js` is the other side, and `src/bin/worker.rs` the wasm.

/** @typedef {{ think(millis: number): string | undefined, isComplete(): boolean, free(): void }} Analysis */
/**
 * @typedef {object} Engine
 * @property {(options: object) => Promise<unknown>} default
 * @property {(position: Uint8Array, level: number, seed: number, millis: number) => string | undefined} choose
 * @property {(position: Uint8Array) => boolean} needsBook
 * @property {(file: Uint8Array) => void} loadBook
 * @property {{ of(position: Uint8Array): Analysis | undefined }} Analysis
 */
/** @typedef {{ id: number, position: Uint8Array, level: number, millis: number }} EngineRequest */

/** With the way there and back, a move takes under a second. */
const MOVE_MS = 900;
const TOP_LEVEL = 8;
const BOOK_TIMEOUT_MS = 10_000;
const FIRST_SLICE_MS = 40;
const LONGEST_SLICE_MS = 250;

/** @type {Set<number>} */
const wanted = new Set();
/** @type {Promise<Engine>} */
let loading;
let bookAddress = "";
/** @type {Promise<unknown> | undefined} */
let book;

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

/**
 * The engine, with Connect Four's opening book if this request needs it. If the book cannot be
 * fetched, the engine searches without it, and the next request tries again.
 * @param {EngineRequest} request
 */
async function engineFor({ position, level }) {
  const engine = await loading;
  if ([0, TOP_LEVEL].includes(level) && engine.needsBook(position)) {
    await (book ??= fetch(bookAddress, { signal: AbortSignal.timeout(BOOK_TIMEOUT_MS) })
      .then(async (response) => (response.ok ? engine.loadBook(new Uint8Array(await response.arrayBuffer())) : Promise.reject(response)))
      .catch(() => (book = undefined)));
  }
  return engine;
}

const pause = (millis = 0) => new Promise((resolve) => setTimeout(resolve, millis));

/** @param {EngineRequest} request */
async function choose({ id, position, level, millis }) {
  const [engine, soonest] = [await engineFor({ id, position, level, millis }), pause(millis)];
  if (!wanted.has(id)) return;
  const answer = engine.choose(position, level, Math.random() * 2 ** 32, MOVE_MS);
  await soonest;
  postMessage({ id, answer, isLast: true });
}

/** @param {EngineRequest} request */
async function analyse({ id, position, millis }) {
  const analysis = (await engineFor({ id, position, level: 0, millis })).Analysis.of(position);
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
    bookAddress = data.book;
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
