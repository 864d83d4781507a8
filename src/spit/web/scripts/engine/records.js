// A whole game as one JSON value: read, write, replay. See docs/programmers/records.md.
// Only the form that is written can be read, with none of the Python's leniency towards records
// typed by hand.
import {
  ACTION_FIELDS,
  END_REASONS,
  FORMAT,
  MAX_ACTIONS,
  NOTE_KINDS,
  SEED_PATTERN,
} from "./constants.js";
import { deal, shuffled } from "./rules/deal.js";
import { RulesError, rulesNamed } from "./rules/house.js";
import { apply } from "./rules/judge.js";
import { allCards, fromTheOtherSide } from "./rules/position.js";
/** @import { Random } from "./chance.js" */
/** @import { Action, Refusal } from "./rules/actions.js" */
/** @import { Cards } from "./rules/cards.js" */
/** @import { Deal } from "./rules/deal.js" */
/** @import { Player, Position, Stack } from "./rules/position.js" */
/** @import { Rules } from "./rules/ruleset.js" */

/**
 * @typedef {object} RecordValue A record as JSON. It has either a `deal` or a `start`.
 * @property {number} format
 * @property {string} rules
 * @property {string} [seed]
 * @property {Cards} [deal]
 * @property {PositionValue} [start]
 * @property {ActionValue[]} actions
 * @property {{events: NoteValue[]}} [notes]
 */
/**
 * @typedef {object} PositionValue
 * @property {number} round
 * @property {{stacks: Stack[], deck: Cards, draw?: Cards}[]} players
 * @property {Cards[]} piles
 * @property {number | null} chooser
 * @property {number | null} winner
 */
/** @typedef {[ms: number, name: string, ...fields: (number | string)[]]} ActionValue */
/** @typedef {[ms: number, kind: string, seat: number, ...stackAndLateMs: number[]]} NoteValue */
/** @typedef {{ms: number, action: Action}} Timed */

/** A record that cannot be read. The message names the place. */
export class RecordError extends Error {}

/**
 * A freshly shuffled game, with no actions.
 * @param {Rules} rules
 * @param {Random} random
 */
export function newRecord(rules, random) {
  return recordValue(shuffled(random, rules));
}

/**
 * A new game from the position after `count` of a record's actions, with `seat` as seat 0.
 * @param {RecordValue} record
 * @param {number} count
 * @param {number} seat
 */
export function recordFrom(record, count, seat) {
  const { opening, actions } = readValue(record);
  const { position } = replay(opening, actions.slice(0, count));
  return recordValue(seat === 1 ? fromTheOtherSide(position) : position);
}

/**
 * The position after the actions, or before the first one that the rules refuse.
 * @param {Deal | Position} opening
 * @param {Timed[]} actions
 * @returns {{position: Position, refused: {at: number, code: Refusal} | null}}
 */
export function replay(opening, actions) {
  let position = "pack" in opening ? deal(opening) : opening;
  for (const [at, { action }] of actions.entries()) {
    const after = apply(position, action);
    if (typeof after === "string") return { position, refused: { at, code: after } };
    position = after;
  }
  return { position, refused: null };
}

/**
 * @param {Deal | Position} opening
 * @param {Timed[]} actions
 * @param {NoteValue[]} notes
 * @returns {RecordValue}
 */
export function recordValue(opening, actions = [], notes = []) {
  const { rules, seed } = opening;
  return {
    format: FORMAT,
    rules: rules.name,
    ...(rules.shuffles && { seed }),
    ...("pack" in opening ? { deal: opening.pack } : { start: positionValue(opening) }),
    actions: actions.map(actionValue),
    ...(notes.length > 0 && { notes: { events: [...notes] } }),
  };
}

/**
 * @param {{ms: number, action: Record<string, any>}} timed
 * @returns {ActionValue}
 */
function actionValue({ ms, action }) {
  return [ms, action.type, ...ACTION_FIELDS[action.type].map((field) => action[field])];
}

/**
 * @param {Position} position
 * @returns {PositionValue}
 */
function positionValue({ round, players, piles, chooser, winner, rules }) {
  const written = rules.in_hand ? players : players.map(({ stacks, deck }) => ({ stacks, deck }));
  return { round, players: written, piles, chooser, winner };
}

/**
 * Checks a value that claims to be a record. Whether its actions are legal is for `replay` to say.
 * @param {any} value
 * @returns {{opening: Deal | Position, actions: Timed[], notes: NoteValue[]}}
 */
export function readValue(value) {
  check(value?.format === FORMAT, "format");
  const opening = readOpening(value);
  const lastStack = opening.rules.stack_count - 1;
  const actions = list(value.actions, "actions").map((each) => readAction(each, lastStack));
  const inOrder = actions.every(({ ms }, at) => !at || ms >= actions[at - 1].ms);
  check(inOrder && actions.length <= MAX_ACTIONS, "actions");
  const notes = value.notes === undefined ? [] : list(value.notes?.events, "notes");
  return { opening, actions, notes: notes.map((each) => readNote(each, lastStack)) };
}

/**
 * @param {any} value
 * @returns {Deal | Position}
 */
function readOpening(value) {
  const rules = readRules(value.rules);
  const seed = rules.shuffles ? value.seed : "";
  check(!rules.shuffles || (typeof seed === "string" && RegExp(SEED_PATTERN).test(seed)), "seed");
  check((value.deal === undefined) !== (value.start === undefined), "deal or start");
  const opening =
    value.start === undefined
      ? { pack: list(value.deal, "deal"), rules, seed }
      : readPosition(value.start, rules, seed);
  const cards = "pack" in opening ? opening.pack : allCards(opening);
  const hasAll = rules.pack.every((card) => cards.includes(card));
  check(hasAll && cards.length === rules.pack.length, "the pack");
  return opening;
}

/** @param {unknown} name */
function readRules(name) {
  check(typeof name === "string", "rules");
  try {
    return rulesNamed(name);
  } catch (error) {
    throw error instanceof RulesError ? new RecordError(`rules: ${error.message}`) : error;
  }
}

/**
 * @param {any} value
 * @param {Rules} rules
 * @param {string} seed
 * @returns {Position}
 */
function readPosition(value, rules, seed) {
  const { round, players, piles, chooser, winner } = value ?? {};
  check(isWhole(round) && round > 0, "start.round");
  check(chooser === null || (isWhole(chooser, 1) && rules.in_rounds), "start.chooser");
  check(winner === null || isWhole(winner, 1), "start.winner");
  return {
    round,
    players: list(players, "start.players", 2).map((player) => readPlayer(player, rules)),
    piles: list(piles, "start.piles", 2).map((pile) => list(pile, "a pile")),
    chooser,
    winner,
    rules,
    seed,
  };
}

/**
 * @param {any} value
 * @param {Rules} rules
 * @returns {Player}
 */
function readPlayer(value, rules) {
  const stacks = list(value?.stacks, "stacks", rules.stack_count).map((stack) => {
    const [down, up] = [list(stack?.down, "a stack"), list(stack?.up, "a stack")];
    check(!rules.in_hand || (!down.length && up.length <= 1), "a place in a hand");
    check(new Set(up.map((card) => card?.[0])).size <= 1, "a stack's ranks");
    return { down, up };
  });
  const draw = rules.in_hand ? list(value.draw, "a draw pile") : [];
  return { stacks, deck: list(value.deck, "a deck"), draw };
}

/**
 * @param {unknown} value
 * @param {number} lastStack
 * @returns {Timed}
 */
function readAction(value, lastStack) {
  const [ms, type, ...parts] = list(value, "an action");
  const fields = Object.keys(ACTION_FIELDS).includes(type) ? ACTION_FIELDS[type] : undefined;
  check(isWhole(ms) && fields && fields.length === parts.length, "an action");
  /** @type {any} */
  const action = { type };
  fields.forEach((field, at) => {
    const most = field === "stack" || field === "to" ? lastStack : 1;
    const isKnown = field === "reason" ? END_REASONS.includes(parts[at]) : isWhole(parts[at], most);
    check(isKnown, `an action's ${field}`);
    action[field] = parts[at];
  });
  return { ms, action };
}

/**
 * @param {unknown} value
 * @param {number} lastStack
 * @returns {NoteValue}
 */
function readNote(value, lastStack) {
  const [ms, kind, seat, ...details] = list(value, "a note");
  const [stack = 0, lateMs = 0] = details;
  check(isWhole(ms) && NOTE_KINDS.includes(kind) && isWhole(seat, 1), "a note");
  check(details.length <= 2 && isWhole(stack, lastStack) && isWhole(lateMs), "a note");
  return [ms, kind, seat, ...details];
}

/**
 * A copy of a list, which must have this length if one is given.
 * @param {unknown} value
 * @param {string} place
 * @param {number} [length]
 * @returns {any[]}
 */
function list(value, place, length) {
  check(Array.isArray(value) && value.length === (length ?? value.length), place);
  return [...value];
}

/**
 * Whether this is a whole number from 0 to `most`.
 * @param {any} value
 */
function isWhole(value, most = Infinity) {
  return Number.isSafeInteger(value) && value >= 0 && value <= most;
}

/**
 * @param {unknown} holds
 * @param {string} place
 * @returns {asserts holds}
 */
function check(holds, place) {
  if (!holds) throw new RecordError(`the record is damaged: ${place}`);
}
