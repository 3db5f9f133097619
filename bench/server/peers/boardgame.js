// Usage: node boardgame.js PORT [POSTGRES_URL]

import { createRequire } from "node:module";

import { emptyBoard, hasWon } from "./rules.js";

// Neither package can be imported as a module by Node.js.
const require = createRequire(import.meta.url);
/** @type {typeof import("boardgame.io/dist/types/packages/server.js")} */
const { Server } = require("boardgame.io/server");
/** @type {typeof import("boardgame.io/dist/types/packages/core.js")} */
const { INVALID_MOVE } = require("boardgame.io/core");
const { PostgresStore } = require("bgio-postgres");

/** @type {import("boardgame.io").Game<{ cells: import("./rules.js").Cells }>} */
const table = {
  name: "table",
  setup: () => ({ cells: emptyBoard() }),
  disableUndo: true,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    place: ({ G, playerID }, cell) => {
      if (G.cells[cell] !== null) return INVALID_MOVE;
      G.cells[cell] = playerID;
    },
  },
  endIf: ({ G, ctx }) => {
    if (hasWon(G.cells, ctx.currentPlayer)) return { winner: ctx.currentPlayer };
    if (!G.cells.includes(null)) return { draw: true };
  },
};

const [port, url] = process.argv.slice(2);
const db = url ? new PostgresStore(url, { logging: false }) : undefined;
const { appServer } = await Server({ games: [table], origins: false, db }).run(Number(port));
// Under load its timers run late, and close an idle connection whose next request is already waiting.
appServer.keepAliveTimeout = 0;
