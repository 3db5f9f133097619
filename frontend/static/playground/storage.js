// What the playground keeps. A token or a password can be typed into any pane and has no shape to
// look for, so nothing that was typed reaches the browser's storage.

const GAME_ID = "gridfold.v1.playground-game";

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

/** The id of the last game created. It is stored so that a second window can watch. */
export const gameId = {
  read: () => unlessBlocked(() => localStorage.getItem(GAME_ID)),
  write: (/** @type {string} */ id) => unlessBlocked(() => localStorage.setItem(GAME_ID, id)),
};

/** @type {Map<string, string>} */
const entries = new Map();

/** Where GraphiQL keeps its tabs and its history, until the page closes. */
export const memoryStorage = {
  getItem: (/** @type {string} */ key) => entries.get(key) ?? null,
  setItem: (/** @type {string} */ key, /** @type {string} */ value) => entries.set(key, value),
  removeItem: (/** @type {string} */ key) => entries.delete(key),
  clear: () => entries.clear(),
};

/** An earlier playground stored its tabs and its history, with any token or password in them. */
export function removeStoredTabs() {
  unlessBlocked(() => {
    for (const key of Object.keys(localStorage)) if (key.startsWith("graphiql:")) localStorage.removeItem(key);
  });
}
