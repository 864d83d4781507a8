// One game between two of the port's computers, as spit/sim/game.py plays it in the Python.
import { seeded } from "./chance.js";

/** Gives the winner, seat 0's lead and speed, the decisions' count and time, and its length. */
export function duel(engine, { seed, levels, rounds = null, rules = "spit" }) {
  const random = seeded(seed);
  const record = engine.records.newRecord(engine["rules/house"].rulesNamed(rules), random);
  const game = new engine["table/game"].Game(record, { kind: "computer", rounds });
  const table = new engine["table/table"].Table(game);
  let [now, decisions, ms] = [0, 0, 0];

  class TimedBot extends engine["bots/bot"].Bot {
    look(view, at) {
      const before = this.intent;
      super.look(view, at);
      if (!this.intent || this.intent === before || view.chooser !== null) return;
      decisions += 1;
      ms += this.intent.due - at;
    }
  }

  const computers = levels.map((level, seat) => {
    table.join(seat, now);
    const bot = new TimedBot(seat, engine["bots/levels"].skillAt(level), random);
    return new engine["table/computer"].Computer(seat, bot);
  });
  while (!game.result) {
    for (const { seats, message } of table.drain()) {
      for (const seat of seats) computers[seat].hear(message, now);
    }
    const speaker = computers[Number(computers[1].nextWakeup < computers[0].nextWakeup)];
    now = Math.min(table.nextWakeup, speaker.nextWakeup);
    if (now === Infinity) throw new Error(`game ${seed} has come to a standstill`);
    if (now === table.nextWakeup) table.advance(now);
    else table.receive(speaker.seat, speaker.speak(now), now);
  }
  const [first, second] = game.position.players.map(engine["rules/position"].cardsOf);
  const speed = rounds && engine["coach/highlights"].highlightsOf(game.record, 0).cards_a_minute;
  const lead = second.length - first.length;
  return { winner: game.result.winner, lead, speed, decisions, ms, lasted: now };
}
