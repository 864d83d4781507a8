// What the family's sheets and the result all show of a person: their face and their handicap.
import { find, make, makeSvg, setAttribute } from "../../dom.js";
import { FACES } from "../../hud/nameplates.js";
import { isolated, say } from "../../words.js";
import { handicapOf } from "./family.js";
/** @import { Member } from "./family.js" */

/**
 * @param {HTMLElement} face
 * @param {Member} member
 */
export function showMember(face, member) {
  face.classList.remove("rival");
  setAttribute(find("use", face), "href", `${FACES}#${member.face}`);
  return face;
}

/** @param {Member} member */
export function makeFace(member) {
  const picture = makeSvg("svg", { "aria-hidden": "true" });
  picture.append(makeSvg("use", {}));
  return showMember(make("span", "face", picture), member);
}

/**
 * Such as "+4 cards · waits 1 s", or nothing.
 * @param {{extraCards: number, leastGapMs: number}} handicap
 */
export function handicapInWords({ extraCards, leastGapMs }) {
  const parts = [
    extraCards && say("family.extra_cards", { count: extraCards }),
    leastGapMs && say("family.waits", { seconds: leastGapMs / 1000 }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Who of two is held back, and how. It is empty at even odds.
 * @param {Member[]} pair
 */
export function oddsInWords(pair) {
  const { stronger, ...handicap } = handicapOf(pair);
  return stronger === null ? "" : `${isolated(pair[stronger].name)}: ${handicapInWords(handicap)}`;
}
