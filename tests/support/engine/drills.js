// Simulated players at the sprint and on the ladder, and the puzzles that the page makes.
import { seeded } from "./chance.js";

/** One sprint by the computer's player of a level, at `speed` times its pace. Gives the score. */
export function sprint(engine, { seed, level, speed = 1 }) {
  const random = seeded(seed);
  const { SprintGame, SPRINT_MS } = engine["drills/sprint"];
  const game = new SprintGame(random);
  const drill = new engine["drills/drill"].Drill(game, 0, SPRINT_MS);
  const bot = new engine["bots/bot"].Bot(0, engine["bots/levels"].skillAt(level), random);
  const player = new engine["table/computer"].Computer(0, bot);
  // The player has a clock of their own, which runs faster, so that all they do is quicker.
  for (let now = 0, n = 1; !game.result;) {
    for (const message of drill.advance(now)) {
      if (message.events?.some((event) => event.type === "spat")) bot.lookAway();
      const accepted = message.accepted && [0, message.accepted[1] - 1];
      player.hear(accepted ? { ...message, accepted } : message, now * speed);
    }
    const due = player.nextWakeup / speed;
    now = Math.min(drill.nextWakeup, due);
    if (now === Infinity && !game.result) {
      throw new Error(`sprint ${seed} has come to a standstill`);
    }
    if (now === due) drill.receive({ ...player.speak(now * speed), n: ++n }, now);
  }
  return game.score;
}

/** A puzzle's cards, what the solver says of them, and the time that making it took. */
export function puzzle(engine, { seed, level, theme = "any" }) {
  const began = performance.now();
  const { layout, solution } = engine["drills/puzzle-maker"].makePuzzle(level, theme, seeded(seed));
  const ms = performance.now() - began;
  const rules = engine["rules/house"].rulesNamed("spit");
  const { bestLine, worthOf } = engine["drills/solver"];
  const [shed] = worthOf(solution, layout, rules);
  return { ...layout, shed, line: bestLine(solution, layout, rules), ms };
}

/** How many cards a layout lets one shed. */
export function mostShed(engine, { stacks, tops, rules: name }) {
  const [layout, rules] = [{ stacks, tops }, engine["rules/house"].rulesNamed(name)];
  const { solve, worthOf } = engine["drills/solver"];
  return worthOf(solve(layout, rules), layout, rules)[0];
}
