// Which action to take, when the computer thinks ahead. See docs/players/solo.md.
import { gauss } from "../chance.js";
import { STRATEGY } from "../constants.js";
import { clamp } from "../numbers.js";
import { fits } from "../rules/cards.js";
import { cardsToShed, sizeOf } from "../rules/view.js";
import { longestRun, withoutTop } from "./runs.js";
/** @import { Random } from "../chance.js" */
/** @import { Move, Play } from "../rules/actions.js" */
/** @import { View } from "../rules/view.js" */
/** @import { Memory } from "./memory.js" */
/** @import { Stacks } from "./runs.js" */

/**
 * @param {View} view
 * @param {Play[]} choices
 * @param {Memory} memory
 * @param {Random} random
 */
export function bestPlay(view, choices, memory, random) {
  const scores = playScores(view, choices, memory).map(
    (score) => score + STRATEGY.TIE_BREAK * random(),
  );
  return choices[scores.indexOf(Math.max(...scores))];
}

/**
 * @param {View} view
 * @param {Play[]} choices
 * @param {Memory} memory
 */
export function playScores(view, choices, memory) {
  const { seat } = choices[0];
  const [mine, theirs] = [memory.stacks(view, seat), memory.stacks(view, 1 - seat)];
  const unevenness = STRATEGY.UNEVEN_PILES * likingForUnevenPiles(view, seat);
  return choices.map((play) => {
    const thicker = view.piles[play.pile].thickness - view.piles[1 - play.pile].thickness;
    return playWorth(view, play, mine, theirs) + unevenness * clamp(thicker, -1, 1);
  });
}

/**
 * Uncovers a card that is known to fit, or else the stack that is nearest to empty.
 * @param {View} view
 * @param {Move[]} choices
 * @param {Memory} memory
 */
export function bestMove(view, choices, memory) {
  const scores = moveScores(view, choices, memory);
  const most = Math.max(...scores.map(([gain]) => gain));
  const best = scores.filter(([gain]) => gain === most);
  return choices[scores.indexOf(best.find(([, isMerge]) => isMerge) ?? best[0])];
}

/**
 * Each move's gain, and whether it is a merge, which breaks a tie.
 * @param {View} view
 * @param {Move[]} choices
 * @param {Memory} memory
 * @returns {[number, boolean][]}
 */
export function moveScores(view, choices, memory) {
  const { seat } = choices[0];
  const [mine, { stacks }] = [memory.stacks(view, seat), view.sides[seat]];
  return choices.map(({ stack, to }) => {
    const after = withoutTop(mine, stack);
    const runs = view.piles.map(({ top }) => longestRun(after, top, view.rules, STRATEGY.REACH));
    const run = Math.max(...runs);
    const forBelow = STRATEGY.MOVE_EACH_CARD_BELOW * (sizeOf(stacks[stack]) - 1);
    return [run + (run ? STRATEGY.MOVE_GIVES_A_PLAY : 0) + forBelow, stacks[to].up.length > 0];
  });
}

/**
 * The pile that looks thinner. It is judged by eye, so close piles are sometimes mixed up.
 * @param {View} view
 * @param {number} eyeError
 * @param {Random} random
 */
export function thinnerPile(view, eyeError, random) {
  const [first, second] = view.piles.map(({ thickness }) => thickness * gauss(1, eyeError, random));
  return Number(second < first);
}

/**
 * @param {View} view
 * @param {Play} play
 * @param {Stacks} mine
 * @param {Stacks} theirs
 */
function playWorth({ rules, sides, piles }, play, mine, theirs) {
  const { down, up } = sides[play.seat].stacks[play.stack];
  const [card, rest] = [up[up.length - 1], withoutTop(mine, play.stack)];
  const run = longestRun(rest, card, rules, STRATEGY.REACH);
  const otherRun = longestRun(rest, piles[1 - play.pile].top, rules, STRATEGY.REACH);
  let worth = run + STRATEGY.RUN_ON_THE_OTHER_PILE * otherRun;
  if (down && up.length === 1) worth += STRATEGY.UNCOVERS;
  if (longestRun(theirs, piles[play.pile].top, rules, 1)) worth += STRATEGY.BLOCKS_THEM;
  if (longestRun(theirs, card, rules, 1)) {
    worth += STRATEGY.FEEDS_THEM + (run ? 0 : STRATEGY.FEEDS_ONLY_THEM);
  }
  // A card that others fit on is a stepping stone for later, unless there is another like it.
  for (const other of rest.flat()) {
    if (fits(rules, other, card)) worth += STRATEGY.EACH_CARD_IT_COULD_SERVE;
    if (other[0] === card[0]) worth += STRATEGY.EACH_TWIN;
  }
  return worth;
}

/**
 * How much `seat` wants to add to the thicker pile, from -1 to 1. The finisher takes the thinner
 * pile, so uneven piles suit whoever leads.
 * @param {View} view
 * @param {number} seat
 */
function likingForUnevenPiles(view, seat) {
  const { rules, piles } = view;
  if (!rules.in_rounds || rules.either_chooses || !piles.every(({ top }) => top)) return 0;
  const lead = cardsToShed(view, 1 - seat) - cardsToShed(view, seat);
  return clamp(lead / STRATEGY.CLEAR_LEAD, -1, 1);
}
