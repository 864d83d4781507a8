// From a name of rules to the rules. The games and house rules themselves are generated tables.
import { GAMES, HANDICAPS, HOUSE_RULES, LONGEST_NAME, NAMED_SETS } from "../constants.js";
/** @import { Fitting } from "../../protocol.js" */
/** @import { Rules } from "./ruleset.js" */

/**
 * @typedef {object} HouseRule
 * @property {Partial<Omit<Rules, "fitting"> & {fitting: Partial<Fitting>}>} sets
 * @property {boolean} in_speed whether it can work in Speed
 */
/**
 * @typedef {object} Handicap Written as `name=SEAT:AMOUNT`, with the stronger player's seat.
 * @property {"extra_cards" | "least_gap_ms"} field
 * @property {number} least
 * @property {number} most
 */

/** Rules that are unknown, or cannot work together. The message says why. */
export class RulesError extends Error {}

/**
 * From a name such as "spit+doubles+least-gap=0:1500", with its parts in any order.
 * @param {string} name
 * @returns {Rules}
 */
export function rulesNamed(name) {
  const parts = partsOf(name);
  const [game = "spit", otherGame] = Object.keys(GAMES).filter((each) => parts.has(each));
  if (otherGame) throw new RulesError("a game is either spit or speed, not both");
  let rules = GAMES[game];
  for (const [key, { sets, in_speed }] of Object.entries(HOUSE_RULES)) {
    if (!parts.has(key)) continue;
    if (game === "speed" && !in_speed) throw new RulesError(`${key} cannot work in Speed`);
    const fitting = { ...rules.fitting, ...sets.fitting };
    rules = { ...rules, ...sets, fitting, house: [...rules.house, key] };
  }
  const names = [game, ...rules.house];
  const stronger = new Set();
  for (const [key, handicap] of Object.entries(HANDICAPS)) {
    const value = parts.get(key);
    if (value === undefined) continue;
    const [seat, amount] = seatAndAmount(key, value, handicap);
    rules = { ...rules, [handicap.field]: seat ? [0, amount] : [amount, 0] };
    names.push(`${key}=${seat}:${amount}`);
    stronger.add(seat);
  }
  if (stronger.size > 1) throw new RulesError("both handicaps must be for one seat");
  return { ...rules, name: names.join("+") };
}

/** @param {Rules} rules */
export function withSeatsChanged(rules) {
  return rulesNamed(rules.name.replace(/=([01]):/g, (_, seat) => `=${1 - seat}:`));
}

/**
 * Each part of a name, with what follows its equals sign.
 * @param {string} name
 */
function partsOf(name) {
  if (name.length > LONGEST_NAME) throw new RulesError("the name is too long");
  const written = name.toLowerCase().replace(/\s/g, "").replaceAll("_", "-").split(/[+,]/);
  const spelt = written.flatMap((part) =>
    Object.hasOwn(NAMED_SETS, part) ? NAMED_SETS[part].split("+") : part,
  );
  /** @type {Map<string, string>} */
  const parts = new Map();
  for (const part of spelt) {
    const [key] = part.split("=");
    const value = part.slice(key.length + 1);
    const isPlain = Object.hasOwn(GAMES, part) || Object.hasOwn(HOUSE_RULES, part);
    if (!isPlain && !Object.hasOwn(HANDICAPS, key)) throw new RulesError(`"${part}" is unknown`);
    if ((parts.get(key) ?? value) !== value) throw new RulesError(`${key} is given twice`);
    parts.set(key, value);
  }
  return parts;
}

/**
 * @param {string} key
 * @param {string} value
 * @param {Handicap} handicap
 */
function seatAndAmount(key, value, { least, most }) {
  const [seat, amount] = value.split(":").map(Number);
  if (/^[01]:\d{1,9}$/.test(value) && least <= amount && amount <= most) return [seat, amount];
  throw new RulesError(`write ${key}=SEAT:AMOUNT, with an amount from ${least} to ${most}`);
}
