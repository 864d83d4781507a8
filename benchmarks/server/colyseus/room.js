// A Colyseus room that does a Spit table's work: node room.js DATA_FOLDER PING_EVERY_MS
//
// The page's engine judges each move, both seats get the whole update, the nearer seat is held by
// the difference in their round trips, and the actions are stored in SQLite twice a second.
// It has no timeouts, ratings, limits or guard against faked lag, and it trusts its messages.
import process from "node:process";

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import Database from "better-sqlite3";

import { rulesNamed } from "../../../src/spit/web/scripts/engine/rules/house.js";
import { Game } from "../../../src/spit/web/scripts/engine/table/game.js";
import { Table } from "../../../src/spit/web/scripts/engine/table/table.js";

const [folder, pingEveryMs] = process.argv.slice(2);
const STORE_EVERY_MS = 500;
const LEAST_HOLD_MS = 2;
const SETUP = {
  kind: "shared",
  level: 1,
  auto_level: false,
  rounds: null,
  score: [0, 0],
  rules: "spit",
};

const database = new Database(`${folder}/room.sqlite3`);
database.pragma("journal_mode = WAL");
database.exec(
  "create table batches (game text, first integer, actions text, primary key (game, first))",
);
const insert = database.prepare("insert into batches values (?, ?, ?)");
const changed = new Set();

function storeChanges() {
  for (const room of changed) {
    const unsaved = room.table.game.actions.slice(room.saved);
    if (unsaved.length) insert.run(room.roomId, room.saved, JSON.stringify(unsaved));
    room.saved += unsaved.length;
  }
  changed.clear();
}

function shuffled(cards) {
  const drawn = cards.map((card) => ({ card, place: Math.random() }));
  return drawn.sort((a, b) => a.place - b.place).map(({ card }) => card);
}

class SpitRoom extends Room {
  maxClients = 2;
  saved = 0;
  roundTrips = [0, 0];

  onCreate() {
    this.patchRate = null; // no state to synchronise: its fastest form
    const deal = shuffled(rulesNamed("spit").pack);
    this.table = new Table(new Game({ format: 1, rules: "spit", deal, actions: [] }, SETUP));
    this.onMessage("m", (client, message) => {
      const { seat } = client.userData;
      const hold = "n" in message ? this.roundTrips[1 - seat] - this.roundTrips[seat] : 0;
      if (hold > LEAST_HOLD_MS) setTimeout(() => this.hear(seat, message), hold);
      else this.hear(seat, message);
    });
  }

  onJoin(client, { seat }) {
    let pingedAt = 0;
    const ping = () => {
      pingedAt = performance.now();
      client.ref.ping();
    };
    client.ref.on("pong", () => {
      const ms = performance.now() - pingedAt;
      const before = this.roundTrips[seat] || ms;
      this.roundTrips[seat] = before + (ms - before) / 4;
    });
    client.userData = { seat, pinging: setInterval(ping, Number(pingEveryMs)) };
  }

  onLeave(client) {
    clearInterval(client.userData.pinging);
  }

  hear(seat, message) {
    if (message.type === "join") this.table.join(seat, performance.now());
    else this.table.receive(seat, message, performance.now());
    this.sendWhatFollowed();
  }

  wake() {
    this.table.advance(performance.now());
    this.sendWhatFollowed();
  }

  sendWhatFollowed() {
    for (const { seats, message } of this.table.drain()) {
      if (seats.length === 2) this.broadcast("m", message);
      else this.clients.find(({ userData }) => userData.seat === seats[0])?.send("m", message);
    }
    changed.add(this);
    clearTimeout(this.alarm);
    const wait = this.table.nextWakeup - performance.now();
    if (wait < Infinity) this.alarm = setTimeout(() => this.wake(), wait + 1);
  }
}

setInterval(database.transaction(storeChanges), STORE_EVERY_MS);
const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false });
server.define("table", SpitRoom);
await server.listen(0, "127.0.0.1");
process.stdout.write(`http://127.0.0.1:${transport.server.address().port}/\n`);
