// Passes each move to both seats on Colyseus, and does nothing else.
import process from "node:process";

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

class Relay extends Room {
  maxClients = 2;

  onCreate() {
    this.patchRate = null; // no state to synchronise: its fastest form
    this.onMessage("m", (_, move) => this.broadcast("m", move));
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("table", Relay);
await server.listen(0, "127.0.0.1");
process.stdout.write(`http://127.0.0.1:${transport.server.address().port}/\n`);
