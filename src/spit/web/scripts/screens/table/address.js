// What the page's address asks for, such as a friend's table or the daily deal.
import { table } from "../../board/places.js";
import { readJson } from "../../dom.js";
import { keepLessonInAddress, lessonInAddress } from "../../hud/lesson-address.js";
import { practiceIn } from "../../navigation/positions.js";
import {
  followTheServer,
  isComingBack,
  joinUrgentGame,
  placeOf,
  returnToGame,
  returnToResult,
} from "../../navigation/returning.js";
import { playComputer, startGame } from "../../session/actions.js";
import { hasPendingCommand } from "../../session/pending-commands.js";
import { isInvitation } from "../../session/queries.js";
import { changeSettings } from "../../settings.js";
import { pointLanguageLinks, site } from "../../site.js";
/** @import { InvitationShown } from "../../protocol.js" */
/** @import { News, State } from "../../session/state.js" */

// From the server: what /join/CODE invites to, and the ID of /watch/ID.
/** @type {InvitationShown | null} */
const invitation = readJson("#invitation");
const { watch } = table.dataset;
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
  device.catchUp(device.overview);
  if (query.has("speed")) changeSettings({ speed: true, rules: "spit" });
  const hadPendingCommand = site.hasServer && hasPendingCommand();
  if (!device.overview) device.firstCatchUp.then(() => joinUrgentGame(state));
  if (joinUrgentGame(state)) state.changed();
  else if (kind) startGame(state, { kind, record: lessonInAddress() });
  else if (wantsComputer) playComputer(state);
  else if (invitation && invitation.game !== placeOf(device)?.id) {
    state.invitation = invitation;
    state.changed();
  } else if (watch) near.session.join({ game: watch, key: null, watch: true });
  else if (isPractice) tryPosition(state);
  else if (!(isComingBack() && returnToResult(state))) returnToGame(state);
  if (hadPendingCommand) followTheServer(state);
  pointLanguageLinks();
}

/**
 * Resets the address once it has done its job, so that a reload returns to the game and does not
 * start another. A watched game and a position are found only by their address, and keep it.
 * @param {State} state
 * @param {News} news
 */
export function tidyAddress({ near }, { fresh }) {
  if (keepLessonInAddress(near.session)) return pointLanguageLinks();
  if (!(kind || wantsComputer || invitation || watch || isPractice || near.session.ticket?.watch)) {
    return;
  }
  const { game, trouble, ticket, company } = near.session;
  if (game?.isWatching) {
    // The address follows the series, but keeps an invitation whose seat may yet come free.
    if (company && !(ticket?.code && isInvitation(company))) goTo(`/watch/${ticket?.game}`);
  } else if ((fresh && !game?.traits.starts_paused) || (!game && !trouble)) {
    goTo(site.home);
  }
}

/** @param {string} path */
function goTo(path) {
  if (location.pathname === path && !location.search && !location.hash) return;
  history.replaceState(null, "", path);
  if (path === site.home) document.title = String(table.dataset.title);
  pointLanguageLinks();
}

/** @param {State} state */
function tryPosition(state) {
  const position = practiceIn(location.hash);
  if (position) startGame(state, { kind: "practice", ...position });
  else state.near.session.leave("broken_link");
}
