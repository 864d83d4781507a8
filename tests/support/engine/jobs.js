// What the tests ask of the port. Each job takes the engine's modules and one case.
import { seeded } from "./chance.js";

export { digestOfSteps, steps } from "./games.js";
export { mostShed, puzzle, sprint } from "./drills.js";
export { duel } from "./duel.js";
export { firstGame } from "./first-game.js";
export { handedToTheBot, sitting } from "./sittings.js";
export { thoughts } from "./thoughts.js";

/** Calls one exported function. An error of the engine's own is answered by its class's name. */
export function call(engine, [module, name, ...args]) {
  return orError(engine, () => engine[module][name](...args) ?? null);
}

/** A record as a game writes it back. */
export function reread(engine, { record, setup }) {
  return orError(engine, () => {
    const game = new engine["table/game"].Game(record, setup);
    return { record: structuredClone(game.record), result: game.result };
  });
}

export function newRecord(engine, { rules, seed }) {
  return engine.records.newRecord(engine["rules/house"].rulesNamed(rules), seeded(seed));
}

/** The kind of seat 0's hint, and for each pair of its stacks whether a card may go across. */
export function hintAndShifts(engine, view) {
  const { canShift } = engine["rules/legal-moves"];
  const stacks = [...view.sides[0].stacks.keys()];
  const shifts = stacks.flatMap((from) => stacks.map((to) => canShift(view, 0, { from, to })));
  return [engine.suggestions.suggestion(view, 0)?.kind ?? null, shifts];
}

/** A name of rules, after the rules form has read it and written it again. */
export async function throughTheForm(_, [module, name]) {
  const { choiceNamed, nameOfChoice } = await import(module);
  return nameOfChoice(choiceNamed(name));
}

function orError(engine, attempt) {
  try {
    return attempt();
  } catch (error) {
    const known = [engine.records.RecordError, engine["rules/house"].RulesError];
    if (known.includes(error.constructor)) return error.constructor.name;
    throw error;
  }
}
