// Who leads overall, and by how many cards: in words, and as a tug of war along the top bar.
import { keepFitted } from "../board/fit-text.js";
import { find, setAttribute, setText } from "../dom.js";
import { cardsHeld } from "../engine/rules/view.js";
import { afterFrame } from "../frames.js";
import { nameAtSeat } from "../session/queries.js";
import { say } from "../words.js";
/** @import { Game } from "../session/game.js" */
/** @import { State } from "../session/state.js" */

const [label, leader, margin, tug] = ["#lead", "#lead bdi", "#lead span", "#tug"].map((each) =>
  find(each),
);
keepFitted(label, find(".bar"));

/** @param {State} state */
export function drawLead(state) {
  // Laying out text is slow, so in a race this follows the cards by a frame.
  if (state.near.session.game?.phase === "race") afterFrame(() => draw(state));
  else draw(state);
}

/** @param {number} lead how many fewer cards a player holds than the other */
export function sideOfLead(lead) {
  return lead === 0 ? "level" : lead > 0 ? "ahead" : "behind";
}

/**
 * Fills the near player's end of a tug of war. Fewer cards pull harder.
 * @param {HTMLElement} rope
 * @param {number} mine
 * @param {number} theirs
 */
export function pull(rope, mine, theirs) {
  const share = mine === theirs ? 0.5 : theirs / (mine + theirs);
  find("i", rope).style.transform = `scaleX(${share.toFixed(2)})`;
}

/** @param {State} state */
function draw(state) {
  const { game } = state.near.session;
  const isShown = game !== null && isLong(game) && game.phase !== "over";
  for (const each of [label, tug]) each.toggleAttribute("hidden", !isShown);
  if (!isShown) return;
  const { view, seat, isWatching, traits } = game;
  const [mine, theirs] = [cardsHeld(view, seat), cardsHeld(view, 1 - seat)];
  // In a match's last round, the piles can still turn the lead and so the game.
  const isOpen = view.round >= (game.setup.rounds ?? Infinity) && !game.isBetweenRounds;
  const awaitsCount = isOpen && view.chooser !== null;
  const side = sideOfLead(awaitsCount ? 0 : theirs - mine);
  const isNamed = side !== "level" && (isWatching || traits.shared_screen);
  const key = awaitsCount ? "uncounted" : `${isNamed ? "named" : side}${isOpen ? "_so_far" : ""}`;
  setAttribute(label, "data-lead", side);
  setText(leader, isNamed ? nameAtSeat(state, side === "ahead" ? seat : 1 - seat) : "");
  setText(margin, say(`table.lead.${key}`, { count: Math.abs(mine - theirs) }));
  pull(tug, mine, awaitsCount ? mine : theirs);
}

/** @param {Game} game */
function isLong({ rules, traits }) {
  return rules.in_rounds && !traits.one_round && !traits.scripted;
}

export default { draw: drawLead };
