// Carries tokens and the game's id from one reply into later requests, as {{name}}.

const GAME_ID = "gridfold.v1.playground-game";

/**
 * Tokens stay in memory. Only the game's id is stored, so that a second window can watch.
 * @type {Map<string, string>}
 */
const remembered = new Map();

/** @param {Record<string, { token?: string, game?: { id?: string } } | null> | null | undefined} data */
export function remember(data) {
  for (const [field, payload] of Object.entries(data ?? {})) {
    if (payload?.token) remembered.set(field, payload.token);
    if (field === "createGame" && payload?.game?.id) {
      remembered.set("gameId", payload.game.id);
      storage.setItem(GAME_ID, payload.game.id);
    }
  }
}

/**
 * @template T
 * @param {T} json
 * @returns {T}
 */
export function fill(json) {
  const text = JSON.stringify(json).replace(/\{\{(\w+)\}\}/g, (placeholder, name) => {
    const value = (name === "gameId" && storage.getItem(GAME_ID)) || remembered.get(name);
    if (value) return value;
    throw new RangeError(`${placeholder} is not known yet. Run the ${name === "gameId" ? "Create" : "SignIn"} tab first.`);
  });
  return JSON.parse(text);
}

/**
 * @template T
 * @param {() => T} use
 */
function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Where GraphiQL keeps its tabs: local storage, without any token that was pasted into them. */
export const storage = {
  getItem: (/** @type {string} */ key) => unlessBlocked(() => localStorage.getItem(key)),
  removeItem: (/** @type {string} */ key) => unlessBlocked(() => localStorage.removeItem(key)),
  setItem: (/** @type {string} */ key, /** @type {string} */ value) =>
    unlessBlocked(() => localStorage.setItem(key, value.replace(/eyJ[\w-]+\.[\w-]+\.[\w-]+/g, "TOKEN"))),
  clear: () =>
    unlessBlocked(() => {
      for (const key of Object.keys(localStorage)) if (key.startsWith("graphiql:")) localStorage.removeItem(key);
    }),
};
