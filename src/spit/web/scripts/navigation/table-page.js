// The table's page among the screens: what its address asks for, and the address of each screen.
import { find, readJson } from "../dom.js";
import { KINDS } from "../engine/constants.js";
import { usualGame } from "../session/actions.js";
import { isInvitation } from "../session/queries.js";
import { changeSettings, settings } from "../settings.js";
import { site } from "../site.js";
import { setUsualTitle } from "../title.js";
import { pagePath } from "./any-page.js";
import { address, setAddress } from "./browser.js";
import { practiceIn } from "./positions.js";
/** @import { RecordValue } from "../engine/records.js" */
/** @import { InvitationShown } from "../protocol.js" */
/** @import { State } from "../session/state.js" */
/** @import { Page } from "./journey.js" */
/** @import { Screen } from "./route.js" */

/** The screens that leave the address as it is, since they came from it or may yet need it. */
const KEEP_THE_ADDRESS = ["tutorial", "connecting", "notice"];
/** The screens of a game that the ladder has asked for, from which Back leads to the ladder. */
const OF_A_RUNG = ["connecting", "solo", "result"];

// From the server: what /join/CODE invites to, or else a game to watch, with the code of
// the invitation if its seat is taken.
/** @type {InvitationShown | null} */
const invitation = readJson("#invitation");
const { watch, code, title } = find("#table").dataset;
/** The friend whose sheet is to open over home, as when the player has come by their link. */
export const askedFriend = address().searchParams.get("friend");

/**
 * @param {RecordValue} [lesson] the tutorial, as far as the address says that it has come
 * @returns {Page}
 */
export function tablePage(lesson) {
  const asked = askedFor(lesson);
  const usual = settings.dealAtOnce ? usualGame() : undefined;
  return { first: "home", asked, usual, describe, show: showInvitation, follow: followScreen };
}

/**
 * @param {RecordValue} [record]
 * @returns {Screen | undefined}
 */
function askedFor(record) {
  const { searchParams: query, hash } = address();
  const kind = ["tutorial", "daily"].find((name) => query.has(name));
  if (kind) return { name: "new", wanted: { kind, record } };
  if (query.has("speed")) changeSettings({ speed: true });
  if (query.has("speed") || query.has("play")) return { name: "new", wanted: usualGame() };
  const [rung, game] = [query.get("ladder"), query.get("game")];
  if (rung && game) {
    return { name: "solo", ticket: { game, key: null, onDevice: true, resumes: true } };
  }
  if (rung && /^(auto|[1-9]|1\d|20)$/.test(rung)) {
    const level = Number(rung) || "auto";
    return { name: "new", wanted: { kind: "computer", level, short: true, rules: "spit" } };
  }
  if (invitation) return { name: "accept", ticket: { game: invitation.game, key: null } };
  if (watch) return { name: "watch", ticket: { game: watch, key: null, watch: true, code } };
  if (query.has("practice")) {
    const position = practiceIn(hash);
    if (!position) return { name: "notice", trouble: "broken_link" };
    return { name: "new", wanted: { kind: "practice", ...position } };
  }
  if (askedFriend) return { name: "home" };
  if (query.has("resume")) return { name: "resume" };
  return query.has("call") ? { name: "called" } : undefined;
}

/** @param {Screen} screen */
function describe(screen) {
  const isRung = OF_A_RUNG.includes(screen.name) && !screen.withPeople;
  return { ...screen, fromLadder: isRung && address().searchParams.has("ladder") };
}

/**
 * @param {State} state
 * @param {Screen} screen
 */
function showInvitation(state, { name, wanted }) {
  if (name === "accept" || (wanted && KINDS[wanted.kind].scripted)) state.invitation = invitation;
  if (name === "accept") state.near.session.leave();
  return name === "accept";
}

/**
 * Resets the address once it has done its job, so that a reload returns to the game and does not
 * start another. A watched game and a position are found only by their address, and keep it.
 * @param {State} state
 * @param {Screen} screen
 */
function followScreen({ near: { session }, invitation }, { name, ticket, fromReplay, fromLadder }) {
  const { company } = session;
  if (invitation) {
    if (name !== "tutorial" && name !== "connecting") setAddress(address().pathname);
  } else if (name === "watch") {
    // The address follows the series, but is the invitation's while its seat may be taken.
    const open = isInvitation(company) && ticket?.code;
    if (company) setAddress(open ? `${site.home}join/${open}` : `/watch/${ticket?.game}`);
  } else if (fromLadder) {
    if (ticket) setAddress(`${site.home}?ladder`);
  } else if (!fromReplay && !KEEP_THE_ADDRESS.includes(name) && (pagePath() || address().search)) {
    setAddress(site.home);
    setUsualTitle(String(title));
  }
}
