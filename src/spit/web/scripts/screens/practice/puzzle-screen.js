// How a puzzle looks on the table: its fanned stacks, and its line in cards and in words.
import { makeCard } from "../../board/cards.js";
import { mine } from "../../board/places.js";
import { findAll, make } from "../../dom.js";
import { cardName } from "../../speech/describe.js";
import { say } from "../../words.js";
/** @import { View } from "../../engine/rules/view.js" */
/** @import { LineStep } from "../../protocol.js" */

/** How far a card shows from under the next, in card widths. A twin need only peep out. */
const RISE = { usual: 0.7, twin: 0.2 };

/**
 * Fans each stack upwards from its top card, so that every rank in it can be read.
 * @param {View} view
 */
export function fanStacks(view) {
  view.sides[0].stacks.forEach(({ up }, stack) => {
    const cards = findAll(".card", mine.stacks[stack]);
    let rise = 0;
    for (let at = up.length - 1; at >= 0; at--) {
      cards[at]?.style.setProperty("--rise", String(rise));
      rise += up[at - 1]?.[0] === up[at][0] ? RISE.twin : RISE.usual;
    }
  });
}

/**
 * The line as a row of small cards. Those of the right pile lie lower, and a merged one is marked.
 * @param {View} view
 * @param {LineStep[]} line
 */
export function makeLine(view, line) {
  const cards = line.flatMap(({ card, pile, to }) =>
    card ? make("span", to !== null ? "merged" : pile ? "right" : "left", makeCard(card)) : [],
  );
  const row = make("div", "line", ...cards);
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", lineInWords(view, line));
  return row;
}

/**
 * Such as "Merge the 4. Left pile: 7, 8. Right pile: king."
 * @param {View} view
 * @param {LineStep[]} line
 */
export function lineInWords(view, line) {
  /** @type {{key: string, cards: string[]}[]} */
  const parts = [];
  for (const { card, pile, to } of line) {
    const key = to !== null ? "move" : `${card ? "" : "take_"}${pile ? "right" : "left"}`;
    if (parts.at(-1)?.key !== key) parts.push({ key, cards: [] });
    if (card) parts.at(-1)?.cards.push(cardName(view, card));
  }
  return parts
    .map(({ key, cards }) => say(`puzzle.line.${key}`, { cards: cards.join(", ") }))
    .join(" ");
}
