// Animations that are only for show: the opponent's trail and the deal.
import { find, findAll, make, makeSvg } from "../dom.js";
import { measureTable } from "./measure.js";
import { isStill, offset } from "./motion.js";
import { board, cardsIn, centreOf, mine, piles, sideOf, table, theirs } from "./places.js";
/** @import { Dealt } from "../protocol.js" */

const TRAIL_MS = 900;
const DEAL_MS = 900;
const DEALT_CARD_MS = 260;
export const GATHER_MS = 650;

/** @type {Set<Animation>} */
const skippable = new Set();

for (const type of ["pointerdown", "keydown"]) addEventListener(type, skipEffects, true);

/** Brings the deal to its end at once. Any input does this. */
export function skipEffects() {
  for (const animation of skippable) animation.finish();
  skippable.clear();
}

/**
 * Lets any input bring an animation to its end.
 * @param {Animation} animation
 */
export function skippably(animation) {
  skippable.add(animation);
  return animation;
}

/**
 * @param {Element} element
 * @param {Animation} animation
 */
function removeAfter(element, animation) {
  animation.onfinish = animation.oncancel = () => element.remove();
  return animation;
}

/**
 * Marks where the opponent's card came from and where it went.
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 */
export function showTrail(from, to) {
  const [start, end, origin] = [centreOf(from), centreOf(to), table.getBoundingClientRect()];
  const point = (/** @type {number} */ x, /** @type {number} */ y) =>
    `${x - origin.left} ${y - origin.top}`;
  const bend = piles.includes(to)
    ? point(start.x, end.y)
    : point((start.x + end.x) / 2, start.y + start.width * 2.2);
  const trail = makeSvg("path", {
    d: `M${point(start.x, start.y)}Q${bend} ${point(end.x, end.y)}`,
  });
  /** @type {[Element, Element][]} */
  const marks = [
    [find("#trails"), trail],
    [cardsIn(from), make("span", "ring")],
    [cardsIn(to), make("span", "ring")],
  ];
  for (const [place, mark] of marks) {
    place.append(mark);
    removeAfter(mark, mark.animate({ opacity: [1, 1, 0] }, TRAIL_MS));
  }
}

/**
 * Slides the piles to those who took them. Call it before the new deal is drawn.
 * @param {Dealt} dealt
 * @param {number} seat
 */
export function showGathering(dealt, seat) {
  if (isStill()) return;
  const origin = table.getBoundingClientRect();
  dealt.takers.forEach((taker, pile) => {
    if (taker === null) return;
    const from = centreOf(piles[pile]);
    const ghost = make("span", "taken", cardsIn(piles[pile]).cloneNode(true));
    ghost.classList.toggle("heap", piles[pile].matches(".heap"));
    ghost.style.cssText = `${piles[pile].style.cssText} --w: ${from.width}px`;
    ghost.dataset.taken = String(pile);
    ghost.style.left = `${from.x - origin.left}px`;
    ghost.style.top = `${from.y - origin.top}px`;
    board.append(ghost);
    const frames = {
      transform: ["none", offset(from, centreOf(sideOf(taker, seat).deck))],
      opacity: [1, 1, 1, 1, 1, 1, 1, 1, 0],
    };
    skippable.add(
      removeAfter(ghost, ghost.animate(frames, { duration: GATHER_MS, easing: "ease-in-out" })),
    );
  });
}

/**
 * Flies the cards of a new deal from the decks to the stacks.
 * @param {boolean} afterGathering whether to wait for the piles to be gathered first
 */
export function showDeal(afterGathering) {
  if (isStill()) return;
  measureTable();
  const wait = afterGathering ? GATHER_MS : 0;
  const flights = [mine, theirs].flatMap(({ stacks, deck }) => {
    const cards = stacks.flatMap((stack) => {
      const start = offset(centreOf(stack), centreOf(deck));
      return findAll(".covered, .card", stack).map((card) => ({ card, start }));
    });
    return cards.map((flight, index) => ({
      ...flight,
      delay: wait + (index / cards.length) * (DEAL_MS - DEALT_CARD_MS),
    }));
  });
  for (const { card, start, delay } of flights) {
    const frames = [
      { transform: start, opacity: 0 },
      { opacity: 1, offset: 0.1 },
      { transform: "none" },
    ];
    skippable.add(
      card.animate(frames, {
        duration: DEALT_CARD_MS,
        delay,
        easing: "ease-out",
        fill: "backwards",
      }),
    );
  }
}
