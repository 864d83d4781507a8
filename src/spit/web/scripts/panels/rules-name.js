// Reads and writes a name of rules, such as "spit+doubles+least-gap=0:1500", as the settings store
// it. Only the rules form needs this. The rest of the page is sent the resolved rules.

/**
 * @typedef {object} Choice What the rules form is set to.
 * @property {"spit" | "speed"} game
 * @property {string[]} house the house rules that are on, without the handicaps
 * @property {number | null} stronger the seat that a handicap holds back
 * @property {number} extraCards
 * @property {number} leastGapMs
 */

/**
 * The name for a choice, spelt as spit/rules/house.py spells it.
 * @param {Choice} choice
 */
export function nameOfChoice({ game, house, stronger, extraCards, leastGapMs }) {
  const parts = [game, ...house];
  if (stronger !== null && extraCards) parts.push(`extra-cards=${stronger}:${extraCards}`);
  if (stronger !== null && leastGapMs) parts.push(`least-gap=${stronger}:${leastGapMs}`);
  return parts.join("+");
}

/**
 * @param {string} name
 * @returns {Choice}
 */
export function choiceNamed(name) {
  const [game, ...parts] = name.split("+");
  const cards = /extra-cards=(\d):(\d+)/.exec(name);
  const gap = /least-gap=(\d):(\d+)/.exec(name);
  const handicap = cards ?? gap;
  return {
    game: game === "speed" ? game : "spit",
    house: parts.filter((part) => !part.includes("=")),
    stronger: handicap && Number(handicap[1]),
    extraCards: Number(cards?.[2] ?? 0),
    leastGapMs: Number(gap?.[2] ?? 0),
  };
}
