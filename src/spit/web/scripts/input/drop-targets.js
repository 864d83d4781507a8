// Where a dragged or flicked card was meant to go.
import { centreOf, piles } from "../board/places.js";
import { fits } from "../engine/rules/cards.js";
import { canShift } from "../engine/rules/legal-moves.js";
/** @import { Side } from "../board/places.js" */
/** @import { Game } from "../session/game.js" */

/** How far from a target's centre a drop still counts, in widths of that target. */
const PILE_REACH = 1.9;
const STACK_REACH = 1.25;
/** Nearer than this, a card has not left its stack. */
const HOME_REACH = 0.5;
/** Nearer than this, a card counts as dropped on a pile that it does not fit. */
const WRONG_PILE_REACH = 0.85;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{pile: number} | {stack: number}} Target */

/**
 * The nearest legal target in reach of a drop or, failing that, a pile that the card lies right on.
 * @param {Game} game
 * @param {Side} side
 * @param {number} from
 * @param {string} card
 * @param {Point} point
 * @returns {Target | null}
 */
export function dropTarget({ view, seat, stacks }, side, from, card, point) {
  /** @param {HTMLElement} place */
  const away = (place) => {
    const centre = centreOf(place);
    const pixels = Math.hypot(centre.x - point.x, centre.y - point.y);
    return { pixels, widths: pixels / centre.width };
  };
  const home = away(side.stacks[from]);
  if (home.widths < HOME_REACH) return null;
  const onPiles = piles
    .map((place, pile) => ({ target: { pile }, ...away(place) }))
    .filter(({ target }) => view.piles[target.pile].top);
  const onStacks = stacks.map((_, stack) => ({ target: { stack }, ...away(side.stacks[stack]) }));
  const legal = [
    ...onPiles.filter(
      ({ target, widths }) =>
        widths < PILE_REACH && fits(view.rules, card, view.piles[target.pile].top),
    ),
    ...onStacks.filter(
      ({ target, widths }) =>
        widths < STACK_REACH && canShift(view, seat, { from, to: target.stack }),
    ),
  ];
  const candidates = legal.length
    ? legal
    : onPiles.filter(({ widths }) => widths < WRONG_PILE_REACH);
  return candidates.sort((a, b) => a.pixels - b.pixels)[0]?.target ?? null;
}

/**
 * The pile that lies most nearly in the direction of a flick.
 * @param {Point} start
 * @param {Point} end
 */
export function flickedPile(start, end) {
  const heading = (/** @type {Point} */ to) => Math.atan2(to.x - start.x, Math.abs(start.y - to.y));
  const [left, right] = piles.map((pile) => Math.abs(heading(centreOf(pile)) - heading(end)));
  return right < left ? 1 : 0;
}
