// What the page's address asks for, such as a friend's table or the daily deal.
import { table } from "../board/places.js";
import { findAll, readJson } from "../dom.js";
import { offerInvitation, playComputer, startGame } from "../game/actions.js";
import { returnToGame } from "../game/returning.js";
import { practiceIn } from "../practice-link.js";
import { changeSettings } from "../settings.js";
import { site } from "../site.js";
/** @import { News, State } from "../game/state.js" */

// From the server: the CODE of /join/CODE, and the ID of /watch/ID.
const { code, watch } = table.dataset;
const query = new URLSearchParams(location.search);
const kind = ["tutorial", "daily"].find((name) => query.has(name));
const wantsComputer = query.has("speed") || query.has("play");
const isPractice = query.has("practice");

/**
 * Does what the address asks, which also draws the page for the first time.
 * @param {State} state
 */
export function followAddress(state) {
  const { device, near } = state;
  const caughtUp = device.catchUp(device.standing);
  if (query.has("speed")) changeSettings({ rules: "speed" });
  if (kind) startGame(state, { kind });
  else if (wantsComputer) playComputer(state);
  else if (code) offerInvitation(state, { code, rules: readJson("#invited-rules") });
  else if (watch) near.session.join({ game: watch, key: null, watch: true });
  else if (isPractice) tryPosition(state);
  else returnToGame(state, caughtUp);
  pointLanguageLinks();
}

/**
 * Resets the address once it has done its job, so that a reload returns to the game and does not
 * start another. A watched game and a position are found only by their address, and keep it.
 * @param {State} state
 * @param {News} news
 */
export function tidyAddress({ near }, { fresh }) {
  if (!(kind || wantsComputer || code || watch || isPractice)) return;
  const { game, trouble } = near.session;
  const isStillNeeded = game?.isWatching || game?.traits.starts_paused;
  const hasLeft = !game && !trouble;
  if (!(fresh && !isStillNeeded) && !hasLeft) return;
  history.replaceState(null, "", site.home);
  pointLanguageLinks();
}

/** @param {State} state */
function tryPosition(state) {
  const position = practiceIn(location.hash);
  if (position) startGame(state, { kind: "practice", ...position });
  else state.near.session.leave("broken_link");
}

/** Makes the links to the other language ask for what the address does now. */
function pointLanguageLinks() {
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll(".languages a"))) {
    const asked = new URLSearchParams(location.search);
    asked.set("lang", link.hreflang);
    const page = site.hasServer ? location.pathname : link.pathname;
    link.href = `${page}?${asked}${location.hash}`;
  }
}
