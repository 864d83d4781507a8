// The table in words.
import { rankName, say } from "../words.js";
import { cardsInStacks, topOf } from "./moves.js";
import { fromLeft } from "./places.js";
/** @import { PileView, StackView, View } from "../protocol.js" */

/** @param {StackView} stack */
export function stackName(stack) {
  const top = topOf(stack);
  return top ? rankName(top) : say(stack.down ? "say.face_down" : "say.empty");
}

/** @param {PileView} pile */
export function pileName(pile) {
  return pile.top ? rankName(pile.top) : say(pile.thickness ? "say.face_down" : "say.none");
}

/** While a pile is being chosen, their thickness is what matters. @param {View} view */
export function describePiles({ piles: [left, right], chooser }) {
  if (chooser === null) return say("say.piles", { left: pileName(left), right: pileName(right) });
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
  const cards = stacks.map((_, place) => stackName(stacks[fromLeft(place)])).join(", ");
  return say(isMine ? "say.mine" : "say.theirs", { cards, count: cardsInStacks(view, owner) });
}
