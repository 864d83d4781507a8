// The table and its rules in words.
import { fromLeft } from "../board/places.js";
import { isJoker, isRed } from "../engine/rules/cards.js";
import { cardsHeld, cardsToShed, topOf } from "../engine/rules/view.js";
import { nameAtSeat, sitterName } from "../session/queries.js";
import { say } from "../words.js";
/** @import { Rules, View } from "../engine/rules/view.js" */
/** @import { PileView, StackView } from "../protocol.js" */
/** @import { Game } from "../session/game.js" */
/** @import { State } from "../session/state.js" */

/**
 * A card's name, with only what matters: the rank, and the colour if colours must alternate.
 * @param {View} view
 * @param {string} card
 */
export function cardName({ rules }, card) {
  const rank = say(`card.${card[0]}`);
  if (!rules.fitting.other_colour_only || isJoker(card)) return rank;
  return say(isRed(card) ? "card.red" : "card.black", { rank });
}

/**
 * What a stack shows.
 * @param {View} view
 * @param {StackView} stack
 */
export function stackName(view, stack) {
  const top = topOf(stack);
  if (top && view.rules.drill === "shedding") {
    const names = stack.up.map((card) => cardName(view, card));
    return names.reduce((under, card) => say("puzzle.on", { card, under }));
  }
  return top ? cardName(view, top) : say(stack.down ? "say.face_down" : "say.empty");
}

/**
 * What a pile shows.
 * @param {View} view
 * @param {PileView} pile
 */
export function pileName(view, pile) {
  return pile.top ? cardName(view, pile.top) : say(pile.thickness ? "say.face_down" : "say.none");
}

/**
 * The piles' top cards or, while one is being chosen, which is thinner.
 * @param {View} view
 */
export function describePiles(view) {
  const [left, right] = view.piles;
  if (view.chooser === null) {
    return say("say.piles", { left: pileName(view, left), right: pileName(view, right) });
  }
  if (left.thickness === right.thickness) return say("say.piles_alike");
  return say(left.thickness < right.thickness ? "say.left_thinner" : "say.right_thinner");
}

/**
 * One player's stacks from the left, and how many cards they have to shed.
 * @param {View} view
 * @param {number} owner
 * @param {boolean} isMine
 * @param {string} [name] said in place of "yours" or "theirs"
 */
export function describeStacks(view, owner, isMine, name) {
  const { stacks } = view.sides[owner];
  const isHidden = view.rules.in_hand && stacks.some((stack) => stack.down);
  const names = stacks.map((_, place) => stackName(view, stacks[fromLeft(place, stacks.length)]));
  const unusable = view.rules.drill === "shedding" ? stacks.length : 0;
  const cards = isHidden ? say("say.face_down") : names.join(", ");
  const values = { cards, count: cardsToShed(view, owner) - unusable };
  if (name) return say("say.named", { ...values, name });
  return say(isMine ? "say.mine" : "say.theirs", values);
}

/**
 * The same for a game at this screen. A spectator hears a name, since none of the cards is theirs.
 * @param {State} state
 * @param {Game} game
 * @param {number} owner
 */
export function describeSide(state, { view, seat, isWatching }, owner) {
  const name = isWatching ? nameAtSeat(state, owner) : undefined;
  return describeStacks(view, owner, owner === seat, name);
}

/**
 * How many cards each player holds in all.
 * @param {State} state
 * @param {Game} game
 */
export function describeTally(state, { view, seat, isWatching }) {
  const [mine, theirs] = [seat, 1 - seat].map((owner) => cardsHeld(view, owner));
  if (!isWatching) return say("say.tally", { mine, theirs });
  const [first, second] = [seat, 1 - seat].map((owner) => nameAtSeat(state, owner));
  return say("say.tally_named", { first, second, mine, theirs });
}

/**
 * How the rules differ from classic Spit, one phrase for each difference.
 * The `terms` macro in templates/parts/figures.html says the same on the server's pages.
 * @param {Rules} rules
 * @param {number | null} mySeat whose handicap is "yours"; with null, players are named
 * @param {State["sitters"]} [sitters] a player who is not among them is numbered
 */
export function describeRules({ game, house, extra_cards, least_gap_ms }, mySeat, sitters = []) {
  const terms = (game === "spit" ? house : [game, ...house]).map((rule) => say(`terms.${rule}`));
  for (const seat of [0, 1]) {
    const whose = mySeat === null ? "player" : seat === mySeat ? "mine" : "theirs";
    const [count, seconds] = [extra_cards[seat], least_gap_ms[seat] / 1000];
    const name = sitterName(sitters, seat);
    if (count) terms.push(say(`terms.cards_${whose}`, { count, name }));
    if (seconds) terms.push(say(`terms.gap_${whose}`, { seconds, name }));
  }
  return terms;
}

/**
 * A game's rules, as they are put to whoever is at this screen.
 * @param {State} state
 * @param {Game} game
 */
export function describeRulesOf({ sitters }, { rules, traits, seat, isWatching }) {
  return describeRules(rules, traits.shared_screen || isWatching ? null : seat, sitters);
}
