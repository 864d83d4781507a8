// The exact search for a puzzle: every way in which its cards can come to lie, and how many more
// can be shed from each. The face-down cards under them stay down, so no stack is ever empty.
import { fits, isRed } from "../rules/cards.js";
/** @import { LineStep, RulesData } from "../../protocol.js" */
/** @import { Card, Cards } from "../rules/cards.js" */

/** @typedef {{stacks: Cards[], tops: (Card | null)[]}} Layout */
/** @typedef {[shed: number, steps: number]} Worth The most shed, in the fewest steps. */
/** @typedef {Map<string, Worth>} Solution The worth of each layout, by its key. */

/**
 * Gives null if there are more layouts than `most`.
 * @param {Layout} start
 * @param {RulesData} rules
 * @param {number} [most]
 * @returns {Solution | null}
 */
export function solve(start, rules, most = Infinity) {
  /** @param {Layout} layout */
  const nodeOf = (layout) => ({
    layout,
    worth: /** @type {Worth} */ ([0, 0]),
    next: /** @type {[sheds: number, worth: Worth][]} */ ([]),
  });
  const nodes = new Map([[keyOf(start, rules), nodeOf(start)]]);
  for (const { layout, next } of nodes.values()) {
    if (nodes.size > most) return null;
    for (const step of stepsFrom(layout, rules)) {
      const reached = after(layout, step);
      const key = keyOf(reached, rules);
      const node = nodes.get(key) ?? nodeOf(reached);
      nodes.set(key, node);
      next.push([Number(step.to === null), node.worth]);
    }
  }
  // Moves can go round in circles, so the worths are passed back until none improves.
  const backwards = [...nodes.values()].reverse();
  for (let hasImproved = true; hasImproved;) {
    hasImproved = false;
    for (const { worth, next } of backwards) {
      for (const [sheds, [later, steps]] of next) {
        const gain = sheds + later - worth[0];
        if (gain < 0 || (gain === 0 && steps + 1 >= worth[1])) continue;
        [worth[0], worth[1], hasImproved] = [sheds + later, steps + 1, true];
      }
    }
  }
  return new Map([...nodes].map(([key, { worth }]) => [key, worth]));
}

/**
 * @param {Solution} solution
 * @param {Layout} layout
 * @param {RulesData} rules
 * @returns {Worth}
 */
export function worthOf(solution, layout, rules) {
  return solution.get(keyOf(layout, rules)) ?? [0, 0];
}

/**
 * The shortest of the longest lines. It stays on one pile for as long as it can.
 * @param {Solution} solution
 * @param {Layout} layout
 * @param {RulesData} rules
 */
export function bestLine(solution, layout, rules) {
  /** @type {LineStep[]} */
  const line = [];
  for (;;) {
    const [shed, steps] = worthOf(solution, layout, rules);
    if (!shed) return line;
    const best = stepsFrom(layout, rules).filter((step) => {
      const [later, left] = worthOf(solution, after(layout, step), rules);
      return later + Number(step.to === null) === shed && left === steps - 1;
    });
    const lastPile = line.findLast((step) => step.to === null)?.pile;
    const step = best.find(({ pile }) => pile === lastPile) ?? best[0];
    line.push(step);
    layout = after(layout, step);
  }
}

/**
 * Every play, and then every merge.
 * @param {Layout} layout
 * @param {RulesData} rules
 */
export function stepsFrom({ stacks, tops }, rules) {
  /** @type {LineStep[][]} */
  const [plays, moves] = [[], []];
  stacks.forEach((cards, stack) => {
    const card = cards.at(-1);
    if (!card) return;
    tops.forEach(
      (top, pile) => fits(rules, card, top) && plays.push({ card, stack, pile, to: null }),
    );
    stacks.forEach((other, to) => {
      if (to !== stack && other.at(-1)?.[0] === card[0]) {
        moves.push({ card, stack, pile: null, to });
      }
    });
  });
  return [...plays, ...moves];
}

/**
 * @param {Layout} layout
 * @param {LineStep} step
 * @returns {Layout}
 */
export function after({ stacks, tops }, { card, stack, pile, to }) {
  return {
    stacks: stacks.map((cards, at) =>
      at === stack ? cards.slice(0, -1) : at === to ? cards.concat(String(card)) : cards,
    ),
    tops: tops.map((top, at) => (at === pile ? card : top)),
  };
}

/**
 * What layouts share if they differ only in suits, or in the order of stacks or piles.
 * @param {Layout} layout
 * @param {RulesData} rules
 */
export function keyOf({ stacks, tops }, { fitting }) {
  /** @param {Card | null} card */
  const kind = (card) =>
    !card ? "" : fitting.other_colour_only ? card[0] + Number(isRed(card)) : card[0];
  return `${stacks.map((cards) => cards.map(kind).join("")).sort()}/${tops.map(kind).sort()}`;
}
