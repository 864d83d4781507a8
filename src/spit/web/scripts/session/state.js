// The one state of the table's page. An action changes it and then calls `state.changed()`, which
// redraws the page. The settings live apart, in settings.js, because other pages read them too.
import { Device } from "../device/device.js";
import { suggestion } from "../engine/suggestions.js";
import { helpedPlayer } from "./queries.js";
import { updateRecap } from "./recap.js";
import { Session } from "./session.js";
import { connectToServer } from "./socket.js";
import { isCutOff } from "./troubles.js";
/** @import { RoundEnd } from "../hud/round-end.js" */
/** @import { Event, Identity, InvitationShown, Overview, Seeking } from "../protocol.js" */
/** @import { Turnout } from "../protocol.js" */
/** @import { Recap } from "./recap.js" */
/** @import { Connect, SessionNews } from "./session.js" */

/**
 * @typedef {object} State
 * @property {Player} near the player at the bottom of the screen
 * @property {Player} far the player at the top, who has a game only when two share the screen
 * @property {Player[]} players both, the near one first
 * @property {(Identity | undefined)[]} sitters who has each seat of one screen, if they have names
 * @property {Changes} undrawn what the board has yet to animate
 * @property {Hint} hint
 * @property {RoundEnd | null} roundEnd
 * @property {Search | null} search set while a stranger is sought for a quick match
 * @property {InvitationShown | null} invitation set from opening a friend's link until sitting down
 * @property {string[] | null} friendsHere those on the site, once the socket for calls has said
 * @property {string | null} heldPanel a panel that stays, whatever the table says meanwhile
 * @property {Device} device the games that this device runs and holds
 * @property {App} app
 * @property {Recap | null} recap
 * @property {Turnout | null} turnout how many others are here, as last heard
 * @property {"touch" | "mouse" | "keys"} input what the player is using, which the words name
 * @property {Keyboard} keyboard
 * @property {Rebinding} rebinding
 * @property {(news?: News) => void} changed has the features draw, and respond to any news
 */

/**
 * @typedef {object} Player Someone who plays at this screen.
 * @property {"mine" | "theirs"} side their half of the board
 * @property {Session} session
 * @property {number | null} aim the pile that takes their next card, if that card fits both
 * @property {"waiting" | number | null} lifted after the lift key, and then the stack it lifted
 * @property {number} slowedUntil when the wait after a wrong tap ends
 */

/**
 * @typedef {object} Changes What has happened to the cards since they were last drawn.
 * @property {Event[]} events
 * @property {boolean} fresh they are the cards of another table, so none glides there
 */

/**
 * @typedef {object} Hint
 * @property {boolean} showing
 * @property {boolean} hasMove whether the player whom it would help has a move
 * @property {number} since when that last changed, or they last made a useful move
 */

/**
 * @typedef {object} Search
 * @property {string} id
 * @property {boolean} whole whether a whole game is wanted
 * @property {{close: () => void} | null} socket
 * @property {"connecting" | "lost" | "blocked" | "waiting"} status
 * @property {Seeking | null} news the server's latest word, which came at `heardAt`
 * @property {number} heardAt
 */

/**
 * @typedef {object} App The page as something that is installed and updated.
 * @property {boolean} isPartial the page has a late part, which has yet to come
 * @property {boolean} isOutdated a newer version is on the device, and waits for a reload
 * @property {(() => void) | null} install installs it, or shows how, if that is yet to be offered
 * @property {string | null} offeredAfter the game at whose end it was offered
 */

/**
 * @typedef {object} Keyboard
 * @property {boolean} present whether the player seems to have one
 * @property {Map<string, string>} layout the character on each physical key, where it is known
 */

/**
 * @typedef {object} Rebinding The list of keys in Settings.
 * @property {string | null} action the action that waits for its new key
 * @property {string | null} bound the key that has just been bound
 * @property {string} [refusal] the message that says why the key last pressed was refused
 */

/**
 * @typedef {object} PageNews
 * @property {Player} [player] the one whose session the news is from
 * @property {boolean} [counted] the piles have been counted, so a result that waited now shows
 * @property {boolean} [fromDevice] the device has read its storage anew
 * @property {{goOn?: () => void, dealsAgain?: boolean}} [wayOut] Back, a link or "New game" would
 *   take the player from a race
 */

/**
 * @typedef {SessionNews & PageNews} News
 */

/** @param {Overview | null} overview if the server has written it into the page */
export function createState(overview) {
  const hasKeyboard = matchMedia("(hover: hover) and (pointer: fine)").matches;
  const device = new Device(overview, () => state.changed({ fromDevice: true }));
  /** @type {Connect} */
  const connect = (ticket, listener) =>
    ticket.onDevice ? device.tables.connect(ticket, listener) : connectToServer(ticket, listener);

  /** @param {Player["side"]} side */
  function createPlayer(side) {
    const session = new Session(connect, (news) => takeNews(state, player, news));
    /** @type {Player} */
    const player = { side, session, aim: null, lifted: null, slowedUntil: 0 };
    return player;
  }

  const [near, far] = [createPlayer("mine"), createPlayer("theirs")];
  /** @type {State} */
  const state = {
    near,
    far,
    players: [near, far],
    sitters: [],
    undrawn: { events: [], fresh: false },
    hint: { showing: false, hasMove: false, since: 0 },
    roundEnd: null,
    search: null,
    invitation: null,
    friendsHere: null,
    heldPanel: null,
    device,
    app: { isPartial: false, isOutdated: false, install: null, offeredAfter: null },
    recap: null,
    turnout: null,
    input: hasKeyboard ? "mouse" : "touch",
    keyboard: { present: hasKeyboard, layout: new Map() },
    rebinding: { action: null, bound: null },
    changed() {},
  };
  return state;
}

/**
 * The action that a session calls after each of its changes.
 * @param {State} state
 * @param {Player} player
 * @param {SessionNews} news
 */
function takeNews(state, player, news) {
  const now = performance.now();
  if (news.entered) player.aim = player.lifted = null;
  if (news.refused?.slowed_ms) player.slowedUntil = now + news.refused.slowed_ms;
  if (player === state.near) {
    const { events, fresh } = state.undrawn;
    state.undrawn = { events: [...events, ...(news.events ?? [])], fresh: news.fresh || fresh };
  }
  trackHint(state, news, now);
  updateRecap(state);
  state.changed({ ...news, player });

  if (player === state.near) seatFarPlayer(state, news);
  else leaveWithFarPlayer(state);
}

/**
 * Takes the hint away and starts its wait again, after a useful move or a change of situation.
 * @param {State} state
 * @param {SessionNews} news
 * @param {number} now
 */
function trackHint(state, { asked, entered }, now) {
  const game = helpedPlayer(state).session.live;
  const hasMove = Boolean(game && suggestion(game.view, game.seat));
  const wasUseful = asked && (asked.type === "turn" || game?.isLastMoveShown);
  if (wasUseful || entered || hasMove !== state.hint.hasMove) {
    state.hint = { showing: false, hasMove, since: now };
  }
}

/**
 * On a shared screen the far player joins and leaves with the near one. Each has a session of
 * their own, so that neither waits for the other.
 * @param {State} state
 * @param {SessionNews} news
 */
function seatFarPlayer({ near, far }, { fresh }) {
  const { game, ticket } = near.session;
  if (fresh && game?.traits.shared_screen && ticket) far.session.join({ ...ticket, seat: 1 });
  else if (!game && (far.session.game || far.session.trouble)) far.session.leave();
}

/**
 * Trouble that puts the far player out puts the near one out too, so that its notice is shown.
 * @param {State} state
 */
function leaveWithFarPlayer({ near, far }) {
  const { game, trouble } = far.session;
  const isPutOut = !game && trouble && trouble !== "connecting" && !isCutOff(trouble);
  if (isPutOut && near.session.game) near.session.leave(trouble);
}
