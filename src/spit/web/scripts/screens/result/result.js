// The ways on from the screen at the end of a game.
import { find, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { guard } from "../../guard.js";
import { leftOf } from "../../hud/deadline.js";
import { visit } from "../../navigation/browser.js";
import { leaveScreen } from "../../navigation/journey.js";
import { rivalName, showRival } from "../../rivals.js";
import { acceptInvitation, startGame } from "../../session/actions.js";
import { savedGameOf } from "../../session/queries.js";
import { replayOf } from "../../session/recap.js";
import { startSearch } from "../../session/search.js";
import { site } from "../../site.js";
import { say } from "../../words.js";
import { nextTurn } from "../family/at-table.js";
import { showMember } from "../family/pieces.js";
import { hasOpponentGone, hasParted, timeAbsence } from "./absence.js";
import { endingOf } from "./kinds.js";
import { markOf } from "./score-card.js";
/** @import { Game } from "../../session/game.js" */
/** @import { State } from "../../session/state.js" */
/** @import { Member } from "../family/family.js" */

/**
 * @typedef {object} Next What the main button says and does.
 * @property {string} label
 * @property {() => void} press
 * @property {number} [level] the computer's, in the game that it starts
 * @property {Member} [member] who comes in for that game, on one screen
 * @property {string} [note] a line under the label
 */

const againButton = find('[data-action="play-again"]');
const waysOn = find("#over-panel .ways-on");
const replayLink = find("#to-replay");

/** A second press of Rematch within this time is a double tap, and takes nothing back. */
const DOUBLE_TAP_MS = 800;

let offeredAt = -Infinity;
/**
 * Whether the opponent had gone when a finger came down on the main button, until it is lifted.
 * @type {boolean | null}
 */
let hadGone = null;

/** @param {State} state */
function listenToResult(state) {
  const { session } = state.near;
  againButton.addEventListener("pointerdown", () => (hadGone = hasParted(state)));
  againButton.addEventListener("click", () => {
    const hasChanged = hadGone === !hasParted(state) || waysOn.matches(".arriving");
    hadGone = null;
    if (session.game && !hasChanged) nextAfter(state, session.game).press();
  });
  onAction("leave", () => leaveScreen(state));
}

/** The main button changes as the opponent goes or comes back, so it takes no press just then. */
const drawAbsence = whenChanged(
  (state) => [hasOpponentGone(state)],
  (state) => {
    setText(find("#over-gone"), hasOpponentGone(state) ? say("over.they_have_gone") : "");
    if (state.near.session.game) guard(waysOn);
  },
);

/** @param {State} state */
function drawResult(state) {
  const { game, outcome } = state.near.session;
  const result = game?.update.result;
  if (!game || !result) return;
  const isOff = Boolean(outcome?.called_off);
  drawNext(nextAfter(state, game));
  againButton.hidden = isOff && game.isWatching;
  setAttribute(replayLink, "href", replayOf(state));
  // It holds its place until the server has the game, so that its neighbours do not move.
  const willNotCome = !replayOf(state) && (result.ms === 0 || Boolean(savedGameOf(state)?.refusal));
  replayLink.hidden =
    !site.hasServer || !game.traits.kept || game.isWatching || isOff || willNotCome;
}

/** @param {Next} next */
function drawNext({ label, level, member, note = "" }) {
  const face = find(".face", againButton);
  face.hidden = !level && !member;
  if (level) showRival(face, level);
  else if (member) showMember(face, member);
  setText(find("span > span", againButton), label);
  setText(find("small", againButton), level ? markOf(level) : note);
}

/**
 * @param {State} state
 * @param {Game} game
 * @returns {Next}
 */
function nextAfter(state, game) {
  if (game.isWatching) {
    const replay = `/games/${state.near.session.ticket?.game}`;
    return { label: say("over.watch_replay"), press: () => visit(replay) };
  }
  if (game.traits.between_people) return nextWithPeople(state, game);
  if (state.invitation) return { label: say("join.sit"), press: () => acceptInvitation(state) };
  if (game.traits.shared_screen) return nextTurn(state, game);
  const { label, again, opponent } = endingOf(game);
  const level = opponent?.(state, game);
  const press = () => again(state, game);
  if (!level || label) return { label: say(label ?? "over.again"), press, level };
  const words = level === Math.round(game.level) ? "over.again_with" : "over.next";
  return { label: say(words, { name: rivalName(level) }), press, level };
}

/**
 * The same after a game between people.
 * @param {State} state
 * @param {Game} game
 * @returns {Next}
 */
function nextWithPeople(state, game) {
  const { session } = state.near;
  const { company, outcome, offerUntil, companyAt } = session;
  const other = company?.people[1 - game.seat];
  const hasGone = hasParted(state);
  function offer() {
    offeredAt = performance.now();
    session.offerRematch();
  }
  if (offerUntil > Date.now() && !hasGone) {
    const seconds = Math.ceil((offerUntil - Date.now()) / 1000);
    const press = () => performance.now() - offeredAt > DOUBLE_TAP_MS && session.withdrawOffer();
    return { label: say("over.offered", { seconds }), press };
  }
  const seconds = Math.ceil(leftOf(other?.offer_ms ?? 0, companyAt) / 1000);
  if (seconds && company?.bond !== "blocked") {
    return { label: say("over.accept", { seconds }), press: offer };
  }
  if (game.traits.rated && (hasGone || outcome?.called_off)) {
    return { label: say("over.find_another"), press: () => startSearch(state, !game.setup.rounds) };
  }
  if (!hasGone) return { label: say("over.rematch"), press: offer };
  const { kind, rules, rounds } = game.setup;
  const press = () => startGame(state, { kind, rules, short: rounds !== null });
  return { label: say("start.friend"), press };
}

export default { listen: listenToResult, follow: timeAbsence, draw: [drawResult, drawAbsence] };
