// The table in words.
import { say } from "../words.js";
import { cardsToShed, isJoker, isRed, topOf } from "../engine/moves.js";
import { fromLeft } from "../board/places.js";
import { isOn } from "../engine/rules.js";
/** @import { PileView, StackView, View } from "../protocol.js" */

/**
 * Only what matters is spoken: the rank, and the colour if colours must alternate.
 * @param {View} view
 * @param {string} card
 */
export function cardName(view, card) {
  const rank = say(`card.${card[0]}`);
  return isOn(view, "alternate") && !isJoker(card)
    ? say(isRed(card) ? "card.red" : "card.black", { rank })
    : rank;
}

/**
 * @param {View} view
 * @param {StackView} stack
 */
export function stackName(view, stack) {
  const top = topOf(stack);
  return top ? cardName(view, top) : say(stack.down ? "say.face_down" : "say.empty");
}

/**
 * @param {View} view
 * @param {PileView} pile
 */
export function pileName(view, pile) {
  return pile.top ? cardName(view, pile.top) : say(pile.thickness ? "say.face_down" : "say.none");
}

/** While a pile is being chosen, their thickness is what matters. @param {View} view */
export function describePiles(view) {
  const [left, right] = view.piles;
  if (view.chooser === null)
    return say("say.piles", { left: pileName(view, left), right: pileName(view, right) });
  if (left.thickness === right.thickness) return say("say.piles_alike");
  return say(left.thickness < right.thickness ? "say.left_thinner" : "say.right_thinner");
}

/**
 * @param {View} view
 * @param {number} owner
 * @param {boolean} isMine
 */
export function describeStacks(view, owner, isMine) {
  const { stacks } = view.sides[owner];
  const isHidden = isOn(view, "speed") && stacks.some((stack) => stack.down);
  const cards = isHidden
    ? say("say.face_down")
    : stacks.map((_, place) => stackName(view, stacks[fromLeft(place)])).join(", ");
  return say(isMine ? "say.mine" : "say.theirs", { cards, count: cardsToShed(view, owner) });
}
