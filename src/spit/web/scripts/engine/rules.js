// The rules in force, read from their name. Mirrors spit/rules/house.py.

/**
 * @typedef {object} Rules
 * @property {"spit" | "speed"} game
 * @property {string[]} house the house rules that are on, without the handicaps
 * @property {number | null} stronger the seat that a handicap holds back
 * @property {number} extraCards
 * @property {number} leastGapMs
 */

/** @type {Map<string, Rules>} */
const known = new Map();

/** @param {string} name */
export function rulesNamed(name) {
  const rules = known.get(name) ?? read(name);
  known.set(name, rules);
  return rules;
}

/** @param {Rules} rules */
export function nameOfRules({ game, house, stronger, extraCards, leastGapMs }) {
  const handicaps =
    stronger === null
      ? []
      : [
          extraCards && `extra-cards=${stronger}:${extraCards}`,
          leastGapMs && `least-gap=${stronger}:${leastGapMs}`,
        ];
  return [game, ...house, ...handicaps].filter(Boolean).join("+");
}

/**
 * @param {{rules: string}} view
 * @param {"speed" | "slap" | "doubles" | "alternate" | "no-wrap"} rule
 */
export function isOn({ rules }, rule) {
  return rulesNamed(rules).game === rule || rulesNamed(rules).house.includes(rule);
}

/**
 * @param {string} name
 * @returns {Rules}
 */
function read(name) {
  const [game, ...parts] = name.split("+");
  const [cards, gap] = [/extra-cards=(\d):(\d+)/, /least-gap=(\d):(\d+)/].map((pattern) =>
    pattern.exec(name),
  );
  const handicap = cards ?? gap;
  return {
    game: game === "speed" ? game : "spit",
    house: parts.filter((part) => !part.includes("=")),
    stronger: handicap && Number(handicap[1]),
    extraCards: Number(cards?.[2] ?? 0),
    leastGapMs: Number(gap?.[2] ?? 0),
  };
}
