// Making a puzzle: a random layout is changed until the solver proves it worth solving.
import { choice, mixed } from "../chance.js";
import { rulesNamed } from "../rules/house.js";
import { after, bestLine, keyOf, solve, stepsFrom, worthOf } from "./solver.js";
/** @import { Random } from "../chance.js" */
/** @import { Cards } from "../rules/cards.js" */
/** @import { Layout, Solution } from "./solver.js" */

/** @typedef {"any" | "wrap" | "merge" | "both"} Theme */
/** @typedef {{layout: Layout, solution: Solution}} Puzzle */
/** @typedef {(typeof LEVELS)[number]} Terms */

/**
 * For each level from 1: the cards, the deepest stack, the fewest to shed, and the most likely that
 * it may be for someone to solve it by tapping any card that fits.
 */
export const LEVELS = [
  { cards: 5, depth: 1, shed: 3, luck: 0.7 },
  { cards: 5, depth: 1, shed: 4, luck: 0.4 },
  { cards: 6, depth: 2, shed: 4, luck: 0.3 },
  { cards: 7, depth: 2, shed: 5, luck: 0.25 },
  { cards: 8, depth: 2, shed: 6, luck: 0.2 },
  { cards: 9, depth: 2, shed: 7, luck: 0.15 },
  { cards: 10, depth: 3, shed: 8, luck: 0.1 },
  { cards: 11, depth: 3, shed: 9, luck: 0.07 },
  { cards: 12, depth: 3, shed: 10, luck: 0.05 },
  { cards: 13, depth: 3, shed: 11, luck: 0.03 },
];

const RULES = rulesNamed("spit");
const WITHOUT_WRAP = rulesNamed("spit+no-wrap");
const STACKS = 5;
/** A merge needs a card to uncover. */
const FIRST_LEVEL_WITH_MERGES = 3;
/** This bounds the time to make a puzzle, and the size of the solution that the page is sent. */
const MOST_LAYOUTS = 600;
/** A search that has changed its layout this often without success begins afresh. */
const MOST_CHANGES = 400;

/**
 * How far a puzzle is from having each theme. It is 0 if the theme is needed to solve it.
 * @type {Record<Theme, (puzzle: Puzzle, shed: number) => number>}
 */
const THEMES = {
  any: () => 0,
  wrap: ({ layout }, shed) => Number(mostShed(layout, WITHOUT_WRAP) === shed),
  both: ({ layout: { stacks, tops } }, shed) =>
    tops.filter((top) => mostShed({ stacks, tops: [top] }, RULES) === shed).length,
  merge({ layout, solution }, shed) {
    const steps = stepsFrom(layout, RULES);
    const isSound = steps.some(
      (step) => step.to === null && worthOf(solution, after(layout, step), RULES)[0] + 1 === shed,
    );
    return Number(isSound) + Number(!steps.some((step) => step.to !== null));
  },
};

/**
 * Deals a layout, and keeps each small change that leaves it no further from the level's terms.
 * @param {number} level
 * @param {Theme} theme
 * @param {Random} random
 * @returns {Puzzle}
 */
export function makePuzzle(level, theme, random) {
  const terms = LEVELS[Math.max(level, theme === "merge" ? FIRST_LEVEL_WITH_MERGES : 1) - 1];
  for (;;) {
    const sizes = stackSizes(terms, random);
    let [pack, shortfall] = [mixed(RULES.pack, random), Infinity];
    for (let changes = 0; changes < MOST_CHANGES; changes++) {
      const changed = withSwap(pack, terms.cards + 2, random);
      const layout = layOut(changed, sizes);
      const solution = !hasTwinsInAStack(layout) && solve(layout, RULES, MOST_LAYOUTS);
      if (!solution) continue;
      const missing = shortfallOf({ layout, solution }, terms, theme);
      if (missing === 0) return { layout, solution };
      if (missing <= shortfall) [pack, shortfall] = [changed, missing];
    }
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {Terms} terms
 * @param {Theme} theme
 */
function shortfallOf(puzzle, terms, theme) {
  const [shed] = worthOf(puzzle.solution, puzzle.layout, RULES);
  const tooLucky = Math.max(luckOf(puzzle) - terms.luck, 0);
  return Math.max(terms.shed - shed, 0) + tooLucky + 2 * THEMES[theme](puzzle, shed);
}

/**
 * @param {Terms} terms
 * @param {Random} random
 */
function stackSizes({ cards, depth }, random) {
  const sizes = Array.from({ length: STACKS }, () => 1);
  for (let left = cards - STACKS; left > 0; left--) {
    const withRoom = [...sizes.keys()].filter((stack) => sizes[stack] < depth);
    sizes[choice(withRoom, random)] += 1;
  }
  return sizes;
}

/**
 * The pack with one of its first `used` cards changed for another of them, or for any card.
 * @param {Cards} pack
 * @param {number} used
 * @param {Random} random
 */
function withSwap(pack, used, random) {
  const [one, other] = [used, choice([used, pack.length], random)].map((n) =>
    Math.floor(random() * n),
  );
  return pack.map((card, at) => (at === one ? pack[other] : at === other ? pack[one] : card));
}

/**
 * @param {Cards} pack
 * @param {number[]} sizes
 * @returns {Layout}
 */
function layOut(pack, sizes) {
  const left = [...pack];
  return { tops: left.splice(0, 2), stacks: sizes.map((size) => left.splice(0, size)) };
}

/**
 * A card on its own twin is drawn nearly covered, so no puzzle begins that way.
 * @param {Layout} layout
 */
function hasTwinsInAStack({ stacks }) {
  return stacks.some((cards) => cards.some((card, at) => card[0] === cards[at + 1]?.[0]));
}

/**
 * The chance of solving it by tapping any card that fits. When none fits, the tapper is granted
 * the best move.
 * @param {Puzzle} puzzle
 */
function luckOf({ layout: start, solution }) {
  /** @type {Map<string, number>} */
  const known = new Map();
  /** @type {(layout: Layout, needed: number) => number} */
  const chance = (layout, needed) => {
    if (needed === 0 || worthOf(solution, layout, RULES)[0] < needed) return Number(needed === 0);
    const key = keyOf(layout, RULES);
    if (!known.has(key)) {
      const plays = stepsFrom(layout, RULES).filter((step) => step.to === null);
      const steps = plays.length ? plays : bestLine(solution, layout, RULES).slice(0, 1);
      const left = needed - Number(plays.length > 0);
      const total = steps.reduce((sum, step) => sum + chance(after(layout, step), left), 0);
      known.set(key, total / steps.length);
    }
    return Number(known.get(key));
  };
  return chance(start, worthOf(solution, start, RULES)[0]);
}

/**
 * @param {Layout} layout
 * @param {typeof RULES} rules
 */
function mostShed(layout, rules) {
  return worthOf(/** @type {Solution} */ (solve(layout, rules)), layout, rules)[0];
}
