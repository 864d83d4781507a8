// The tutorial's lessons. spit/table/tutorial.py deals the cards, and the view decides the lesson.
import { mine, piles } from "../board/places.js";
import { fits } from "../engine/rules/cards.js";
import { cardsToShed, topOf } from "../engine/rules/view.js";
/** @import { Game, Intent } from "../session/game.js" */

/**
 * @typedef {object} Lesson
 * @property {string} key its message is lesson.KEY
 * @property {string} [card] the card that must be moved
 * @property {"pile" | "twin" | "gap"} [to] where that card must go
 * @property {HTMLElement} [place] the place to point at
 */

/**
 * One lesson for each stack. The current one is the first whose card still lies on its stack.
 * @type {Lesson[]}
 */
const FIRST_RACE = [
  { key: "play", card: "KS", to: "pile" },
  { key: "ace", card: "AH", to: "pile" },
  { key: "two", card: "2C", to: "pile" },
  { key: "merge", card: "5S", to: "twin" },
  { key: "gap", card: "4D", to: "gap" },
];

/**
 * The lesson for this moment, or null if there is none or the game is not the tutorial.
 * @param {Game | null} game
 * @returns {Lesson | null}
 */
export function currentLesson(game) {
  if (!game?.traits.scripted) return null;
  const { view, seat, stacks, phase } = game;
  if (phase === "choose") return { key: "choose", place: piles[0] };
  if (phase === "ready") {
    const key = view.round > 1 ? "last" : game.isBetweenRounds ? "spit" : "stuck";
    return { key, place: mine.deck };
  }
  // How to win is the one thing to remember, so it is not put away for the countdown.
  if (phase === "countdown" && view.round > 1) return { key: "win" };
  if (phase !== "race" || cardsToShed(view, seat) === 0) return null;
  if (view.round > 1) {
    const next = stacks.findIndex((stack) => fitsRightPile(game, topOf(stack)));
    return { key: "win", place: mine.stacks[next] };
  }
  const stack = FIRST_RACE.findIndex(({ card }, index) => topOf(stacks[index]) === card);
  const isFirstRace = view.sides[seat].deck > 0;
  if (isFirstRace && stack >= 0) return { ...FIRST_RACE[stack], place: mine.stacks[stack] };
  return { key: "run" };
}

/**
 * Whether a move may be sent. The tutorial's cards only work out if they are played as it says.
 * @param {Game} game
 * @param {Intent} intent
 */
export function lessonAllows(game, intent) {
  const lesson = currentLesson(game);
  if (!lesson) return true;
  if (intent.type === "choose") return intent.pile === 0;
  if (intent.type === "play") {
    const asTold = !lesson.card || lesson.card === intent.card;
    return asTold && intent.pile === 1 && fitsRightPile(game, intent.card);
  }
  if (intent.type !== "move" || intent.card !== lesson.card) return false;
  return lesson.to === (topOf(game.stacks[intent.to]) ? "twin" : "gap");
}

/**
 * @param {Game} game
 * @param {string | null} card
 */
function fitsRightPile({ rules, view }, card) {
  return card !== null && fits(rules, card, view.piles[1].top);
}
