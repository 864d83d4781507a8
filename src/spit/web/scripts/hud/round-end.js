// Keeps `state.roundEnd`: how the last round ended, from its last card until the next countdown.
import { cardsHeld } from "../engine/rules/view.js";
/** @import { View } from "../engine/rules/view.js" */
/** @import { Game } from "../session/game.js" */
/** @import { News, State } from "../session/state.js" */

/**
 * @typedef {object} RoundEnd
 * @property {number | null} finisher the seat that won the round, unless it was a tie
 * @property {number} level the computer's level in that round
 * @property {number[] | null} taken the cards that each seat took from the piles, once they have
 * @property {boolean} isCounting whether those are still being counted. A result waits for this
 */

const COUNT_MS = 1800;
const FINAL_COUNT_MS = 3200;
/** A press this soon belongs to the race or to a double tap, and skips nothing. */
const STRAY_PRESS_MS = 500;

/**
 * The view and the level before the table's latest word.
 * @type {{view: Omit<View, "rules">, level: number} | null}
 */
let before = null;
let countedFrom = 0;
let timer = 0;

/** @param {State} state */
function listenForSkip(state) {
  const skip = () => {
    if (state.roundEnd?.isCounting && performance.now() - countedFrom > STRAY_PRESS_MS) {
      endCount(state);
    }
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, skip, true);
}

/**
 * @param {State} state
 * @param {News} news
 */
function followRoundEnd(state, { player, events = [], entered, fresh }) {
  if (player !== state.near) return;
  const { game } = player.session;
  if (!game || fresh) state.roundEnd = before = null;
  if (!game || game.traits.one_round || !game.rules.in_rounds) return;
  const isGivenUp = entered === "over" && game.update.result?.reason !== "rounds";
  if (game.phase === "race" || game.phase === "countdown" || isGivenUp) state.roundEnd = null;
  const { view } = game.update;
  const level = before?.level ?? game.level;
  /** @param {number | null} finisher */
  const endedBy = (finisher) => ({ finisher, level, taken: null, isCounting: false });
  if (game.phase === "choose") state.roundEnd ??= endedBy(view.chooser);
  for (const event of events) {
    if (event.type === "finished") state.roundEnd = endedBy(event.seat);
    if (event.type === "dealt") startCount(state, game, event.takers);
  }
  before = { view, level: game.level };
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {(number | null)[]} takers
 */
function startCount(state, { view, phase }, takers) {
  if (!state.roundEnd || !before) return;
  const former = { ...before.view, rules: view.rules };
  const taken = [0, 1].map((seat) =>
    takers.includes(seat) ? cardsHeld(view, seat) - cardsHeld(former, seat) : 0,
  );
  state.roundEnd = { ...state.roundEnd, taken, isCounting: true };
  countedFrom = performance.now();
  clearTimeout(timer);
  timer = setTimeout(endCount, phase === "over" ? FINAL_COUNT_MS : COUNT_MS, state);
}

/** @param {State} state */
function endCount(state) {
  if (!state.roundEnd?.isCounting) return;
  state.roundEnd = { ...state.roundEnd, isCounting: false };
  state.changed({ counted: true });
}

export default { listen: listenForSkip, follow: followRoundEnd };
