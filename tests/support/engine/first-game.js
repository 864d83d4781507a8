// A newcomer's first game in the page's engine. A bot in real time stands for the player.
import { seeded } from "./chance.js";

/**
 * Gives who won, each round's level, the real time, and each wait: a span of the race in which
 * the player had no move while the computer had one.
 */
export function firstGame(engine, { seed, level, rounds, skips = true, findsPace = true }) {
  const deal = engine.records.newRecord(engine["rules/house"].rulesNamed("spit"), seeded(seed));
  const setup = { kind: "computer", level: 1, rounds, round_levels: findsPace ? [1] : [] };
  const game = new engine["table/game"].Game(deal, setup);
  const table = new engine["table/table"].Table(game);
  const room = new engine["table/room"].Room(table, seeded(`${seed}/computer`), 0);
  const skill = engine["bots/levels"].skillAt(level);
  const bot = new engine["bots/bot"].Bot(0, skill, seeded(`${seed}/player`));
  const player = new engine["table/computer"].Computer(0, bot);
  table.join(0, 0);
  room.receive(0, { type: "options", turn_by_hand: false, relaxed: false, skip_ahead: skips }, 0);
  const waits = [];
  let [now, isWaiting] = [0, false];
  while (!game.result) {
    for (const { message } of room.advance(now)) {
      player.hear(message, now);
      if (message.type !== "update") continue;
      const wasWaiting = isWaiting;
      isWaiting = message.phase === "race" && message.stuck[0];
      if (isWaiting && !wasWaiting) waits.push(0);
    }
    if (game.result) break;
    const next = Math.max(now, Math.min(room.nextWakeup, player.nextWakeup));
    if (next === Infinity) throw new Error(`game ${seed} has come to a standstill`);
    if (isWaiting) waits[waits.length - 1] += next - now;
    now = next;
    if (player.nextWakeup <= now) room.receive(0, player.speak(now), now);
  }
  return { won: game.result.winner === 0, levels: game.setup.round_levels, ms: now, waits };
}
