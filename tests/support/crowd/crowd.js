// The visitors' side of the simulation. Each line from run.py has the time and what has happened,
// and is answered with what the browsers want of the network and when they next need waking.
/* global process, setImmediate */
import { createInterface } from "node:readline";
import { Entrant } from "./entrant.js";
import { Friend } from "./friend.js";
import { outside } from "./outside.js";
import { Visitor } from "./visitor.js";

let visitors = [];
let errors = [];
for (const kind of ["uncaughtException", "unhandledRejection"]) {
  process.on(kind, (error) => errors.push(error.stack));
}

const ORDERS = {
  begin(seed, count) {
    outside.reset(seed);
    const links = [];
    visitors = Array.from({ length: count }, (_, number) => new Visitor(number, links));
  },
  befriend(seed, count) {
    outside.reset(seed);
    const links = [];
    visitors = Array.from({ length: count }, (_, number) => new Friend(number, links));
  },
  gather(seed, count, code) {
    outside.reset(seed);
    visitors = Array.from({ length: count }, (_, number) => new Entrant(number, code));
  },
  calmDown: () => visitors.forEach((entrant) => (entrant.isRestless = false)),
  network: (id, ...news) => outside.listeners.get(id)?.(...news),
  rest() {
    for (const visitor of visitors) {
      visitor.isActive = false;
      visitor.tab?.hide(false);
    }
  },
  leave(unlessSeeking) {
    const tabs = visitors.flatMap((visitor) => visitor.tabs);
    for (const tab of tabs) if (!(unlessSeeking && tab.window?.state.search)) tab.close();
  },
  comeBack: () => visitors.forEach((visitor) => visitor.comeBack()),
  report: () =>
    visitors.map(({ sight, told, playedIn, endless, unasked, deeds, localStorage }) => ({
      sight,
      told,
      deeds,
      wishes: JSON.parse(localStorage.getItem("spit.wishes")) ?? [],
      playedIn: [...playedIn],
      endless: [...endless],
      unasked: [...unasked],
    })),
};

const settled = () => new Promise(setImmediate);

for await (const line of createInterface({ input: process.stdin })) {
  const [now, orders] = JSON.parse(line);
  let answer = null;
  outside.now = now;
  try {
    for (const [order, ...details] of orders) {
      answer = ORDERS[order](...details) ?? null;
      await settled();
    }
    for (let next; (next = outside.nextTimer) && next[1].at <= now;) {
      outside.timers.delete(next[0]);
      next[1].callback();
      await settled();
    }
  } catch (error) {
    errors.push(error.stack);
  }
  const wake = outside.nextTimer?.[1].at ?? null;
  process.stdout.write(`${JSON.stringify([outside.effects, wake, errors, answer])}\n`);
  [outside.effects, errors] = [[], []];
}
