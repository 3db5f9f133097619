// Usage: node colyseus.js PORT

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { emptyBoard, hasWon } from "./rules.js";

const MOVE = 0;

class Table extends Room {
  cells = emptyBoard();
  played = 0;

  onCreate() {
    this.maxClients = 2;
    // There is no state to patch, so no timer should run for it.
    this.patchRate = null;
    this.onMessage(MOVE, (client, /** @type {number} */ cell) => {
      if (client !== this.clients[this.played % 2] || this.cells[cell] !== null) return client.leave();
      this.cells[cell] = client.sessionId;
      this.played += 1;
      this.broadcast(MOVE, cell);
      if (this.played === 9 || hasWon(this.cells, client.sessionId)) {
        this.cells = emptyBoard();
        this.played = 0;
      }
    });
  }
}

// Tables that wait for the others to open do not answer pings.
const server = new Server({ transport: new WebSocketTransport({ pingInterval: 0 }), greet: false });
server.define("table", Table);
await server.listen(Number(process.argv[2]), "127.0.0.1");
