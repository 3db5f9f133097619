// Tic-Tac-Toe, for both peers.

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

/** @typedef {(string | null)[]} Cells */

/** @returns {Cells} */
export function emptyBoard() {
  return Array(9).fill(null);
}

/**
 * @param {Cells} cells
 * @param {string} player
 */
export function hasWon(cells, player) {
  return LINES.some((line) => line.every((cell) => cells[cell] === player));
}
