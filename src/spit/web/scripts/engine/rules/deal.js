// A shuffled pack, and the position that it deals.
import { choice, mixed } from "../chance.js";
import { nextRound } from "./position.js";
import { VARIANTS } from "./variants.js";
/** @import { Random } from "../chance.js" */
/** @import { Cards } from "./cards.js" */
/** @import { Rules } from "./ruleset.js" */

/** @typedef {{pack: Cards, rules: Rules, seed: string}} Deal */

const SEED_LENGTH = 32;

/**
 * @param {Random} random
 * @param {Rules} rules
 * @returns {Deal}
 */
export function shuffled(random, rules) {
  const pack = mixed(rules.pack, random);
  const length = rules.shuffles ? SEED_LENGTH : 0;
  const digits = Array.from({ length }, () => choice([..."0123456789abcdef"], random));
  return { pack, rules, seed: digits.join("") };
}

/** @param {Deal} dealt */
export function deal({ pack, rules, seed }) {
  return nextRound({ round: 0, rules, seed }, VARIANTS[rules.game].shareOut(pack, rules));
}
