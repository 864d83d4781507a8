// Draws the cards and what is written beside them. The table's page and the replay both use it.
import { find, setAttribute, setText } from "../dom.js";
import { mayChoose } from "../engine/rules/legal-moves.js";
import { cardsToShed, isBetweenRounds } from "../engine/rules/view.js";
import { afterFrame } from "../frames.js";
import { settings } from "../settings.js";
import { say } from "../words.js";
import { clearBoard, drawBoard } from "./board.js";
import { showDeal, showGathering, showTrail, skipEffects } from "./effects.js";
import { drawHeaps } from "./heaps.js";
import { board, layOutStacks, piles, sideOf, table, theirs } from "./places.js";
import { drawTally, showCount } from "./tally.js";
/** @import { View } from "../engine/rules/view.js" */
/** @import { Phase } from "../protocol.js" */
/** @import { Changes } from "../session/state.js" */
/** @import { Flips } from "./board.js" */

/**
 * @typedef {object} Scene
 * @property {View} view
 * @property {Phase} phase
 * @property {number} seat the one shown at the bottom
 * @property {number[]} playedHere the seats that are played on this screen
 * @property {string[]} names what each seat is called
 * @property {number[] | null} [taken] the cards that each seat has just taken from the piles
 * @property {Flips} [flips]
 */

/** The meter beside a name has a notch for each card. A hand and draw pile are scaled to fit. */
const NOTCHES = 15;
const CARDS_IN_HAND_AND_DRAW_PILE = 20;

/**
 * The scene that was drawn last.
 * @type {Scene}
 */
let latest;
let wasTraditional = settings.traditionalPack;

/**
 * Draws a scene. The cards glide to it from the one before, as the changes say.
 * @param {Scene} scene
 * @param {Changes} changes
 */
export function drawScene(scene, { events, fresh }) {
  const { view, phase, seat, playedHere, flips } = scene;
  const betweenRounds = isBetweenRounds(view);
  const dealt = events.find((event) => event.type === "dealt");
  if (fresh || settings.traditionalPack !== wasTraditional) clearBoard();
  wasTraditional = settings.traditionalPack;
  layOut(view);
  if (dealt) showGathering(dealt, seat);
  setAttribute(table, "data-phase", phase);
  /** @param {number} who */
  const chooses = (who) => phase === "choose" && playedHere.includes(who) && mayChoose(view, who);
  board.classList.toggle("my-choice", chooses(seat));
  board.classList.toggle("their-choice", chooses(1 - seat));
  piles.forEach((pile, index) => {
    const missing = betweenRounds
      ? view.sides[index].deck === 0
      : view.piles[index].thickness === 0;
    pile.classList.toggle("missing", missing);
  });
  drawBoard(view, seat, { events, flips, readsBothWays: playedHere.length > 1 });
  drawHeaps(phase === "choose" ? view.piles : null);
  latest = scene;
  // Laying out text is slow, so in a race the numbers follow the cards by a frame.
  if (phase === "race" && !fresh) afterFrame(() => drawCounts(latest));
  else drawCounts(scene);
  const isCounted = betweenRounds && view.round > 1 && (phase === "ready" || phase === "over");
  drawTally(isCounted ? scene : null);
}

/**
 * Plays the trails, the deal or the win that the changes call for. Call it after drawing.
 * @param {Scene} scene
 * @param {Changes} changes
 */
export function playEffects(scene, { events, fresh }) {
  const { view, phase, seat, playedHere } = scene;
  const wasDealt = events.some((event) => event.type === "dealt");
  for (const event of playedHere.length > 1 ? [] : events) {
    if (!("stack" in event) || event.seat === seat) continue;
    const from = theirs.stacks[event.stack];
    if (event.type === "played" && !wasDealt) showTrail(from, piles[event.pile]);
    if (event.type === "moved") showTrail(from, theirs.stacks[event.to]);
  }
  if (wasDealt) showCount(scene);
  if (phase === "ready" && (wasDealt || (fresh && isBetweenRounds(view)))) showDeal(wasDealt);
}

/** Takes away the attributes by which add-ons and the styles know that a game is on the table. */
export function clearScene() {
  skipEffects();
  table.removeAttribute("data-phase");
  for (const shown of board.querySelectorAll("[data-top]")) shown.removeAttribute("data-top");
}

/**
 * Arranges the board for a view's rules.
 * @param {View} view
 */
function layOut({ sides, rules }) {
  layOutStacks(sides[0].stacks.length);
  board.classList.toggle("speed", rules.in_hand);
  board.classList.toggle("two-colours", rules.fitting.other_colour_only);
}

/**
 * The meter and the number beside each name: the cards left to shed in this round.
 * @param {Scene} scene
 */
function drawCounts({ view, seat }) {
  const { in_hand, extra_cards } = view.rules;
  const perNotch = in_hand ? (CARDS_IN_HAND_AND_DRAW_PILE + Math.max(...extra_cards)) / NOTCHES : 1;
  for (const owner of [0, 1]) {
    const { root } = sideOf(owner, seat);
    const left = cardsToShed(view, owner);
    find(".meter", root).style.setProperty("--left", String(Math.ceil(left / perNotch)));
    setText(find(".who-count", root), say("table.left", { count: left }));
  }
}
