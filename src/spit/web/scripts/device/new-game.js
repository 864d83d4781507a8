// Dealing a game on this device. It mirrors spit/server/play/new_games.py.
import { KINDS, SHORT_MATCH_ROUNDS, TUTORIAL } from "../engine/constants.js";
import { newRecord } from "../engine/records.js";
import { rulesNamed } from "../engine/rules/house.js";
import { isEven } from "../engine/rules/ruleset.js";
import { world } from "./world.js";
/** @import { RecordValue } from "../engine/records.js" */
/** @import { WholeGame } from "./storage.js" */

/**
 * @typedef {object} Wanted A new game, as a player asks for it.
 * @property {string} kind
 * @property {number | "auto"} [level]
 * @property {boolean} [short]
 * @property {string} [rules]
 * @property {RecordValue} [record] a position to start from, in place of a shuffled pack
 * @property {string} [answers] the challenge that it is a try at
 * @property {string} [leftFor] the friend who is to race it
 * @property {boolean} [facing] two on one screen sit face to face
 * @property {string[]} [sitters] the ids of those two in the family, by seat
 */

/**
 * Throws a `RulesError` if the rules are unknown.
 * @param {Wanted} wanted
 * @param {{autoLevel: number, isFindingPace: boolean}} device
 * @param {number} claim
 * @returns {WholeGame}
 */
export function dealGame(wanted, { autoLevel, isFindingPace }, claim) {
  const { kind, level = "auto", short = false, answers, leftFor, facing, sitters } = wanted;
  const { scripted, shared_screen, sets_level } = KINDS[kind];
  const rules = rulesNamed(wanted.record?.rules ?? wanted.rules ?? "spit");
  const hasLevel = !scripted && !shared_screen;
  const mayMove = level === "auto" && isFindingPace && sets_level && isEven(rules);
  const setup = {
    kind,
    level: hasLevel ? (level === "auto" ? autoLevel : level) : 1,
    auto_level: hasLevel && level === "auto",
    rounds: short && rules.in_rounds ? SHORT_MATCH_ROUNDS : null,
    score: /** @type {[number, number]} */ ([0, 0]),
    rules: rules.name,
    round_levels: mayMove ? [autoLevel] : [],
  };
  const begun = { actions: 0, relaxed: false, startedAt: Date.now(), ending: null };
  return {
    game: {
      id: newId(),
      setup,
      claim,
      ...begun,
      ...(answers && { answers }),
      leftFor,
      facing,
      sitters,
    },
    record: wanted.record ?? (scripted ? TUTORIAL : world.deal(newRecord(rules, world.random))),
  };
}

/** The id under which the server will store the game. It opens the replay, so it is random. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}
