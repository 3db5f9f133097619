// Carries tokens and the game's id from one reply into later requests, as {{name}}.
import { gameId } from "./storage.js";

/**
 * Tokens stay in memory.
 * @type {Map<string, string>}
 */
const remembered = new Map();

/** @param {Record<string, { token?: string, game?: { id?: string } } | null> | null | undefined} data */
export function remember(data) {
  for (const [field, payload] of Object.entries(data ?? {})) {
    if (payload?.token) remembered.set(field, payload.token);
    if (field === "createGame" && payload?.game?.id) {
      remembered.set("gameId", payload.game.id);
      gameId.write(payload.game.id);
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
    const value = (name === "gameId" && gameId.read()) || remembered.get(name);
    if (value) return value;
    throw new RangeError(`${placeholder} is not known yet. Run the ${name === "gameId" ? "Create" : "SignIn"} tab first.`);
  });
  return JSON.parse(text);
}
