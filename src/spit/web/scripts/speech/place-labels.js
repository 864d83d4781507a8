// The names by which a screen reader knows each stack, deck and pile.
import { fromLeft, piles, sideOf } from "../board/places.js";
import { setAttribute } from "../dom.js";
import { cardsBeside } from "../engine/rules/view.js";
import { keyName, keysInUse } from "../session/keys.js";
import { nameAtSeat } from "../session/queries.js";
import { say } from "../words.js";
import { pileName, stackName } from "./describe.js";
/** @import { View } from "../engine/rules/view.js" */
/** @import { Game } from "../session/game.js" */
/** @import { State } from "../session/state.js" */

/** @param {State} state */
function drawPlaceLabels(state) {
  const game = state.near.session.live;
  if (!game) return;
  for (const owner of [0, 1]) {
    const { root, stacks, deck } = sideOf(owner, game.seat);
    setAttribute(root, "aria-label", sideLabel(state, game, owner));
    for (const index of game.view.sides[owner].stacks.keys()) {
      setAttribute(stacks[index], "aria-label", stackLabel(game.view, owner, index));
    }
    setAttribute(deck, "aria-label", deckLabel(state, game, owner));
  }
  piles.forEach((place, index) => setAttribute(place, "aria-label", pileLabel(game, index)));
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {number} owner
 */
function sideLabel(state, { seat, isWatching }, owner) {
  if (isWatching) return say("say.cards_of", { name: nameAtSeat(state, owner) });
  return say(owner === seat ? "table.my_cards" : "table.their_cards");
}

/**
 * @param {View} view
 * @param {number} owner
 * @param {number} index
 */
function stackLabel(view, owner, index) {
  const { stacks } = view.sides[owner];
  const { down } = stacks[index];
  const values = {
    stack: fromLeft(index, stacks.length) + 1,
    card: stackName(view, stacks[index]),
    count: down,
  };
  if (view.rules.in_hand) return say("say.hand_label", values);
  return say(
    down && view.rules.drill !== "shedding" ? "say.stack_label_deep" : "say.stack_label",
    values,
  );
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {number} owner
 */
function deckLabel(state, { view, seat, owesSpit, isWatching }, owner) {
  const count = cardsBeside(view, owner);
  if (owner !== seat || isWatching) return say("say.deck", { count });
  const key = keyName(state, keysInUse(state)[0].spit);
  return `${say(owesSpit ? "say.deck_spit" : "say.deck", { count })}, ${key}`;
}

/**
 * @param {Game} game
 * @param {number} index
 */
function pileLabel({ view, isMyChoice }, index) {
  const [pile, other] = [view.piles[index], view.piles[1 - index]];
  const name = say(index ? "say.right_pile" : "say.left_pile", { card: pileName(view, pile) });
  if (!isMyChoice) return name;
  return say(pile.thickness < other.thickness ? "say.take_thinner" : "say.take", { pile: name });
}

export default { draw: drawPlaceLabels };
