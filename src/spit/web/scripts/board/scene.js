// Keeps the cards, and what is written beside them, in step with the game.
import { find, make, setAttribute, setText } from "../dom.js";
import { say, written } from "../words.js";
import { clearBoard, drawBoard } from "./board.js";
import { showDeal, showGathering, showTrail, showWin, skipShow } from "./effects.js";
import { cardsHeld, cardsToShed, mayChoose } from "../engine/moves.js";
import { board, layOutStacks, piles, sideOf, table, theirs } from "./places.js";
import { isOn, rulesNamed } from "../engine/rules.js";
/** @import { Event, Phase, View } from "../protocol.js" */

const NOTCHES = 15;
const SPEED_CARDS = 20;

/** The table that greets a visitor. @type {View} */
const SHOWCASE = {
  round: 1,
  sides: [sideShowing("AH KS 7D JC QH"), sideShowing("4C TD QS 3H KD")],
  piles: [
    { top: null, thickness: 0 },
    { top: null, thickness: 0 },
  ],
  chooser: null,
  winner: null,
  rules: "spit",
};

/** @param {string} cards */
function sideShowing(cards) {
  return {
    stacks: cards.split(" ").map((card, down) => ({ down, up: [card] })),
    deck: 11,
    draw: 0,
  };
}

export function drawEmptyScene() {
  skipShow();
  clearBoard();
  layOut(SHOWCASE);
  drawBoard(SHOWCASE, 0);
  table.removeAttribute("data-phase");
  for (const shown of board.querySelectorAll("[data-top]")) shown.removeAttribute("data-top");
}

/** @param {View} view */
function layOut(view) {
  layOutStacks(view.sides[0].stacks.length);
  board.classList.toggle("speed", isOn(view, "speed"));
  board.classList.toggle("two-colours", isOn(view, "alternate"));
}

/**
 * @typedef {object} Scene
 * @property {View} view
 * @property {Phase} phase
 * @property {number} seat the one shown at the bottom
 * @property {number[]} playedHere the seats that are played on this screen
 */

/**
 * @param {Scene} scene
 * @param {{events: Event[], fresh?: boolean, flips?: (seat: number, stack: number) => boolean}} how
 */
export function drawScene({ view, phase, seat, playedHere }, { events, fresh = false, flips }) {
  const betweenRounds = view.piles.every((pile) => pile.thickness === 0);
  const dealt = events.find((event) => event.type === "dealt");
  if (fresh) clearBoard();
  layOut(view);
  if (dealt) showGathering(dealt, seat);
  setAttribute(table, "data-phase", phase);
  const chooses = (/** @type {number} */ who) =>
    phase === "choose" && playedHere.includes(who) && mayChoose(view, who);
  board.classList.toggle("my-choice", chooses(seat));
  board.classList.toggle("their-choice", chooses(1 - seat));
  piles.forEach((pile, index) => {
    const missing = betweenRounds
      ? view.sides[index].deck === 0
      : view.piles[index].thickness === 0;
    pile.classList.toggle("missing", missing);
  });
  drawBoard(view, seat, { events, flips });
  drawCounts(view, seat, betweenRounds || phase === "choose");
  drawTally(betweenRounds && phase === "ready" && view.round > 1 ? view : null, seat);

  for (const event of playedHere.length > 1 ? [] : events) {
    if (event.type === "played" && event.seat !== seat && !dealt)
      showTrail(theirs.stacks[event.stack], piles[event.pile]);
    if (event.type === "moved" && event.seat !== seat)
      showTrail(theirs.stacks[event.stack], theirs.stacks[event.to]);
  }
  if (phase === "ready" && (dealt || (fresh && betweenRounds))) showDeal(Boolean(dealt));
  if (view.winner !== null && playedHere.includes(view.winner) && events.length) showWin();
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {boolean} withDeck
 */
function drawCounts(view, seat, withDeck) {
  for (const owner of [0, 1]) {
    const { root } = sideOf(owner, seat);
    const left = cardsToShed(view, owner);
    const perNotch = isOn(view, "speed")
      ? (SPEED_CARDS + rulesNamed(view.rules).extraCards) / NOTCHES
      : 1;
    find(".meter", root).style.setProperty("--left", String(Math.ceil(left / perNotch)));
    const text = withDeck
      ? say("table.cards", { count: cardsHeld(view, owner) })
      : say("table.left", { count: left });
    setText(find(".who-count", root), text);
  }
}

/**
 * @param {View | null} view
 * @param {number} seat
 */
function drawTally(view, seat) {
  const tally = find("#tally");
  tally.hidden = !view;
  board.classList.toggle("tallying", view !== null);
  if (!view) return;
  const rows = [1 - seat, seat].flatMap((owner) => {
    const [whose, held] = [owner === seat ? "mine" : "theirs", cardsHeld(view, owner)];
    const bar = make("i", whose);
    bar.style.setProperty("--share", `${(100 * held) / (held + cardsHeld(view, 1 - owner))}%`);
    const name = find(".who-name", sideOf(owner, seat).root).textContent ?? "";
    return [make("div", whose, make("bdi", "", name), make("b", "", written(held))), bar];
  });
  tally.replaceChildren(...rows);
}
