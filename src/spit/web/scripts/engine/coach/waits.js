// Cutting a game into waits: spans in which a player had something to do and had not done it. Auto
// level reads no game with a handicap, so the rests of a least gap are not allowed for.
import { LOOKS, SLOWER_PER_DOUBLING } from "../constants.js";
import { isJoker } from "../rules/cards.js";
import { plays, uncoveringMoves } from "../rules/legal-moves.js";
import { isRacing } from "../rules/position.js";
import { topOf, viewOf, withRules } from "../rules/view.js";
import { stepsOf } from "./timeline.js";
/** @import { Look } from "../bots/levels.js" */
/** @import { RecordValue } from "../records.js" */
/** @import { Action, Move, Play } from "../rules/actions.js" */
/** @import { Step } from "./timeline.js" */

/**
 * @typedef {object} Wait
 * @property {number} ms
 * @property {number} effort how many paces a wait like this usually takes
 * @property {boolean} isCutShort by the opponent or a spit
 * @property {boolean} sure whether the whole decision fell in this wait
 * @property {(Play | Move)[]} choices what was open when it began
 * @property {Step} first the step whose earlier position the player then saw
 * @property {Step} ending
 */

/** @typedef {{look: Look, ownPile: number | null, sure: boolean}} Situation */
/** @typedef {Situation & {first: Step, choices: (Play | Move)[], isExcused: boolean}} OpenWait */

/**
 * @param {RecordValue} record a legal one
 * @param {number} seat
 */
export function waitsOf(record, seat) {
  // Time around a pause or a lost race says nothing about how fast the player sees.
  const breaks = (record.notes?.events ?? [])
    .filter(([, kind, who]) => kind === "pause" || (kind === "lost-race" && who === seat))
    .map(([ms]) => ms);
  /** @type {Wait[]} */
  const waits = [];
  /** @type {OpenWait | null} */
  let wait = null;
  /** @type {Situation} */
  let now = { look: "AFTER_SPIT", ownPile: null, sure: true };
  for (const step of stepsOf(record)) {
    wait ??= begin(step, seat, now);
    const { action, ms, since } = step;
    const mine = "stack" in action && action.seat === seat;
    if (wait && (mine || cutsShort(step, wait, seat))) {
      const { first, choices, isExcused, sure } = wait;
      const began = first.since;
      const isUnbroken = !breaks.some((at) => began <= at && at <= ms);
      if (isUnbroken && !isExcused && ms > began && !["turn", "end"].includes(action.type)) {
        const effort = effortOf(wait, mine ? action : null);
        waits.push({
          ms: ms - began,
          effort,
          isCutShort: !mine,
          sure,
          choices,
          first,
          ending: step,
        });
      }
      const isAllGone = sure && choices.every((choice) => sharePile(choice, action));
      now = { look: "LOOK_AGAIN", ownPile: mine ? now.ownPile : null, sure: mine || isAllGone };
      wait = null;
    } else if (!wait && ms > since) {
      now = { look: "FRESH_LOOK", ownPile: null, sure: true };
    }
    if (!("stack" in action)) {
      now = { look: "AFTER_SPIT", ownPile: null, sure: true };
    } else if (mine && action.type !== "turn") {
      now = { ...now, look: "FRESH_LOOK", ownPile: action.type === "play" ? action.pile : null };
    } else if (mine && now.look === "LOOK_AGAIN") {
      now = { ...now, look: "FRESH_LOOK" };
    }
  }
  return waits;
}

/**
 * @param {Step} step
 * @param {number} seat
 * @param {Situation} situation
 * @returns {OpenWait | null}
 */
function begin(step, seat, situation) {
  const { before } = step;
  if (!isRacing(before)) return null;
  const view = withRules(viewOf(before, [seat]), before.rules);
  const open = plays(view, seat);
  const choices = open.length ? open : uncoveringMoves(view, seat);
  // A joker is worth keeping, so a player who can play nothing else is not being slow.
  const cards = open.map(({ stack }) => topOf(view.sides[seat].stacks[stack]) ?? "");
  const isExcused = open.length > 0 && cards.every(isJoker);
  return choices.length ? { ...situation, first: step, choices, isExcused } : null;
}

/**
 * Whether someone else's action took a play away, or gave one to a player who had none.
 * @param {Step} step
 * @param {OpenWait} wait
 * @param {number} seat
 */
function cutsShort({ action, after }, { choices }, seat) {
  if (!("stack" in action) || !isRacing(after)) return true;
  if (action.type !== "play") return false;
  if (choices[0].type === "move") {
    return plays(withRules(viewOf(after, [seat]), after.rules), seat).length > 0;
  }
  return choices.some((choice) => sharePile(choice, action));
}

/**
 * @param {OpenWait} wait
 * @param {Action | null} done the player's own action that ended it
 */
function effortOf({ choices, look, ownPile }, done) {
  const made = choices.find((choice) => sharePile(choice, done) && choice.stack === done.stack);
  const subjects = made ? [made] : choices;
  const isInARun = subjects.every((choice) => choice.type === "play" && choice.pile === ownPile);
  return (
    LOOKS[isInARun ? "IN_A_RUN" : look] * (1 + SLOWER_PER_DOUBLING * Math.log2(choices.length))
  );
}

/**
 * Whether both are plays on one pile.
 * @param {Play | Move} choice
 * @param {Action | null} action
 * @returns {action is Play}
 */
function sharePile(choice, action) {
  return choice.type === "play" && action?.type === "play" && choice.pile === action.pile;
}
