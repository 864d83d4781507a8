// The tutorial. Its cards are dealt by spit/table/tutorial.py, and each step follows from the view.
import { cardsToShed, fits, topOf } from "../engine/moves.js";
import { mine, piles } from "../board/places.js";
/** @import { Game, Wish } from "../game/game.js" */

/** @typedef {{key: string, card?: string, to?: "pile" | "twin" | "gap", place?: HTMLElement}} Lesson */

/** The first of these whose card is still to be dealt with is the current one. @type {Lesson[]} */
const FIRST_RACE = [
  { key: "play", card: "KS", to: "pile" },
  { key: "ace", card: "AH", to: "pile" },
  { key: "two", card: "2C", to: "pile" },
  { key: "merge", card: "5S", to: "twin" },
  { key: "gap", card: "4D", to: "gap" },
];

/**
 * @param {Game} state
 * @returns {Lesson | null}
 */
export function currentLesson(state) {
  if (state.setup.kind !== "tutorial") return null;
  const { view, stacks, phase } = state;
  if (phase === "choose") return { key: "choose", place: piles[0] };
  if (phase === "ready")
    return {
      key: view.round > 1 ? "last" : state.isBetweenRounds ? "spit" : "stuck",
      place: mine.deck,
    };
  if (phase !== "race" || cardsToShed(view, state.seat) === 0) return null;
  const stack = FIRST_RACE.findIndex(
    (lesson, index) =>
      view.round === 1 && topOf(stacks[index]) === lesson.card && view.sides[state.seat].deck,
  );
  if (stack >= 0) return { ...FIRST_RACE[stack], place: mine.stacks[stack] };
  return { key: view.round > 1 ? "win" : "run" };
}

/**
 * The tutorial's cards only work out if they are played as it says.
 * @param {Game} state
 * @param {Wish} wish
 */
export function lessonAllows(state, wish) {
  const lesson = currentLesson(state);
  if (!lesson) return true;
  if (wish.type === "choose") return wish.pile === 0;
  if (wish.type === "play") {
    const asTold = !lesson.card || lesson.card === wish.card;
    return asTold && wish.pile === 1 && fits(state.view, wish.card, state.view.piles[1].top);
  }
  if (wish.type !== "move" || wish.card !== lesson.card) return false;
  return lesson.to === (topOf(state.stacks[wish.to]) ? "twin" : "gap");
}
