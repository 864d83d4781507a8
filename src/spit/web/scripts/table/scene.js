// Keeps the cards, and what is written beside them, in step with the game.
import { find, make, setAttribute, setText } from "../dom.js";
import { say, written } from "../words.js";
import { clearBoard, drawBoard } from "./board.js";
import { showDeal, showGathering, showTrail, showWin, skipShow } from "./effects.js";
import { cardsHeld, cardsInStacks } from "./moves.js";
import { board, piles, sideOf, table, theirs } from "./places.js";
/** @import { Event, Update, View } from "../protocol.js" */

const PACK_SIZE = 52;

/** The table that greets a visitor. @type {View} */
const SHOWCASE = {
  round: 1,
  sides: [sideShowing("AH KS 7D JC QH"), sideShowing("4C TD QS 3H KD")],
  piles: [{ top: null, thickness: 0 }, { top: null, thickness: 0 }],
  chooser: null,
  winner: null,
};

/** @param {string} cards */
function sideShowing(cards) {
  return { stacks: cards.split(" ").map((card, down) => ({ down, up: [card] })), deck: 11 };
}

export function drawEmptyScene() {
  skipShow();
  clearBoard();
  drawBoard(SHOWCASE, 0);
  table.removeAttribute("data-phase");
  for (const shown of board.querySelectorAll("[data-top]")) shown.removeAttribute("data-top");
}

/**
 * @param {{view: View, update: Pick<Update, "phase">, seat: number, isWatching?: boolean}} game
 * @param {{events: Event[], fresh?: boolean, flips?: (stack: number) => boolean}} how
 */
export function drawScene({ view, update, seat, isWatching = false }, { events, fresh = false, flips }) {
  const { phase } = update;
  const betweenRounds = view.piles.every((pile) => pile.thickness === 0);
  const dealt = events.find((event) => event.type === "dealt");
  if (fresh) clearBoard();
  if (dealt) showGathering(dealt, seat);
  setAttribute(table, "data-phase", phase);
  board.classList.toggle("my-choice", phase === "choose" && view.chooser === seat && !isWatching);
  piles.forEach((pile, index) => {
    const missing = betweenRounds ? view.sides[index].deck === 0 : view.piles[index].thickness === 0;
    pile.classList.toggle("missing", missing);
  });
  drawBoard(view, seat, { events, flips });
  drawCounts(view, seat, betweenRounds || phase === "choose");
  drawTally(betweenRounds && phase === "ready" && view.round > 1 ? view : null, seat);

  for (const event of events) {
    if (event.type === "played" && event.seat !== seat && !dealt) showTrail(theirs.stacks[event.stack], piles[event.pile]);
    if (event.type === "moved" && event.seat !== seat) showTrail(theirs.stacks[event.stack], theirs.stacks[event.to]);
  }
  if (phase === "ready" && (dealt || (fresh && betweenRounds))) showDeal(Boolean(dealt));
  if (view.winner === seat && events.length && !isWatching) showWin();
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {boolean} withDeck
 */
function drawCounts(view, seat, withDeck) {
  for (const owner of [0, 1]) {
    const { root } = sideOf(owner, seat);
    const left = cardsInStacks(view, owner);
    find(".meter", root).style.setProperty("--left", String(left));
    const text = withDeck ? say("table.cards", { count: cardsHeld(view, owner) }) : say("table.left", { count: left });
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
    bar.style.setProperty("--share", `${(100 * held) / PACK_SIZE}%`);
    const name = find(".who-name", sideOf(owner, seat).root).textContent ?? "";
    return [make("div", whose, make("bdi", "", name), make("b", "", written(held))), bar];
  });
  tally.replaceChildren(...rows);
}
