// Which screen a page should show. It is pure, and tests/web/route.test.js is its table.
/** @import { Bests } from "../device/bests.js" */
/** @import { Wanted } from "../device/new-game.js" */
/** @import { WholeGame } from "../device/storage.js" */
/** @import { Place } from "../protocol.js" */
/** @import { Ticket } from "../session/session.js" */

/**
 * @typedef {"home" | "start" | "accept" | "invitation" | "search" | "race" | "watch" | "solo"
 *   | "warm-up" | "tutorial" | "position" | "drill" | "result" | "notice" | "connecting"} Name
 *   "start" is the first screen of any page but the table's, and a "race" is against a person.
 */

/**
 * @typedef {object} Screen
 * @property {Name | "new" | "resume" | "called" | "away" | "outside"} name what is showing, or
 *   else a game to deal, what an address asks for, another page, or the page before this one
 * @property {string[]} [dialogs] those that lie over it, the topmost last
 * @property {Ticket} [ticket] the table
 * @property {boolean} [withPeople]
 * @property {boolean} [fromReplay] the page was opened for it, by a replay
 * @property {boolean} [fromLadder] the same, by the ladder
 * @property {boolean} [fromInvitation] it is the tutorial, with an invitation still to answer
 * @property {{id: string, whole: boolean}} [search] the search that goes on at it
 * @property {boolean} [stopsSearch]
 * @property {Wanted} [wanted] the game to deal
 * @property {string} [path] the other page, under the home page's address
 * @property {string} [trouble] what a notice says
 * @property {number} [offerUntil] when the player's offer of a rematch lapses, by `Date.now()`
 * @property {WholeGame} [whole] a game that the device's storage does not hold
 * @property {Bests} [earlier] the player's bests before a result
 */

/**
 * @typedef {"open" | "enter" | "reload"} Arrival How a page came to be loaded: from outside the
 *   site, by one of its links, or again, which includes a change of language and Back or Forward.
 * @typedef {Arrival | "back" | "forward" | "home" | "link" | "call" | "return"} Step A "link" leads
 *   to another page. A "return" is the server's word, after the page may have missed a change.
 */

/**
 * @typedef {object} Facts
 * @property {Screen} here what is showing. On arrival, what this tab last showed of this page
 * @property {"home" | "start"} first the page's first screen
 * @property {string} [tournament] the one whose page this is
 * @property {Screen} [asked] what the address asks for
 * @property {Pick<Place, "name" | "id"> & Partial<Place> | null} [place] where the server has the
 *   player, or the table to which they are called
 * @property {(Ticket & {isUnbegun?: boolean})[]} [games] their unfinished solo games, the latest
 *   first
 * @property {Wanted} [usual] the game to deal, for a player who has the site open onto cards
 */

export const QUESTION = "give-up";
/** What lies over a screen only for a moment, and is not opened again after a reload. */
const PASSING = [QUESTION, "menu", "missed", "sure", "install"];
/** The screens at which the player is busy with a game of their own. */
const PLAYING_ALONE = ["solo", "warm-up", "tutorial", "position", "drill"];

/**
 * @param {Step} step
 * @param {Facts} facts
 * @returns {Screen} `facts.here` itself, if nothing is to change
 */
export function route(step, facts) {
  const { here, first, place } = facts;
  const isRacing = here.name === "race";
  switch (step) {
    case "back":
      return parentOf(here, first);
    case "forward":
      return here;
    case "home":
    case "link":
      if (isRacing) return { ...here, dialogs: [QUESTION] };
      if (step === "link") return { name: "away" };
      return first === "home" ? { name: first } : { name: "away", path: "" };
    case "call":
      return place && !isRacing ? screenAt(place, facts) : here;
    case "return": {
      if (!isUrgent(place) || PLAYING_ALONE.includes(here.name)) return here;
      const there = screenAt(place, facts);
      return here.withPeople && there.ticket?.game === here.ticket?.game ? here : there;
    }
  }
  const screen = onArrival(step, facts);
  const isKept = step === "reload" && [here.name, "new"].includes(screen.name);
  const dialogs = isKept ? here.dialogs?.filter((name) => !PASSING.includes(name)) : [];
  return { ...screen, dialogs };
}

/**
 * @param {string} type the browser's word for how the page was loaded
 * @param {boolean} namesLanguage its address chooses a language
 * @param {boolean} isFromSite the page before it was one of ours
 * @returns {Arrival}
 */
export function arrivalOf(type, namesLanguage, isFromSite) {
  return namesLanguage || /reload|back/.test(type) ? "reload" : isFromSite ? "enter" : "open";
}

/**
 * How often Back can be pressed at a screen without leaving the page. A race has a step to spare,
 * for its question and for a second press that comes before the first has been undone.
 * @param {Screen} screen
 */
export function stepsAt({ name, dialogs = [], fromReplay, fromLadder }) {
  if (name === "race") return 2 + dialogs.filter((each) => each !== QUESTION).length;
  const isFirst = fromReplay || fromLadder || ["home", "start", "accept"].includes(name);
  return dialogs.length + (isFirst ? 0 : 1);
}

/**
 * @param {Screen} here
 * @param {Facts["first"]} first
 * @returns {Screen}
 */
function parentOf(here, first) {
  const { name, dialogs } = here;
  if (dialogs?.length) return { ...here, dialogs: dialogs.slice(0, -1) };
  if (name === "race") return { ...here, dialogs: [QUESTION] };
  if (here.fromInvitation) return { name: "accept" };
  if (stepsAt(here) === 0) return { name: "outside" };
  if (name === "search") return { name: first, stopsSearch: true };
  return { name: first };
}

/**
 * @param {Arrival} arrival
 * @param {Facts} facts
 * @returns {Screen}
 */
function onArrival(arrival, facts) {
  const { here, first, asked, place, usual, games = [] } = facts;
  if (isUrgent(place)) return screenAt(place, facts);
  const own = games.find(({ game }) => game === here.ticket?.game);
  const isSeated = place?.name === "inviting" || place?.name === "table";
  const isOwnInvitation = asked?.name === "accept" && asked.ticket?.game === place?.id;
  if (asked?.name === "called" || isOwnInvitation || (asked?.name === "resume" && !own)) {
    if (isSeated) return screenAt(place, facts);
    return asked?.name === "resume" && games[0] ? soloAt(games[0]) : { name: first };
  }
  if (asked && asked.name !== "resume") return asked;
  if (arrival === "enter" && !asked) return { name: first };
  if (own && !here.whole) return soloAt(own);
  if (arrival === "reload") {
    if (here.name === "warm-up") return here;
    if (here.search) return place?.name === "seeking" ? screenAt(place, facts) : { name: first };
    if (here.withPeople || ["result", "watch", "position", "drill", first].includes(here.name)) {
      return here;
    }
  }
  if (place) return screenAt(place, facts);
  if (!usual || !isFreshVisit(arrival, here)) return { name: first };
  const begun = games.find(({ isUnbegun }) => !isUnbegun);
  // A game on the server may be a daily deal of another day, which only home can tell.
  if (begun) return begun.onDevice ? soloAt(begun) : { name: first };
  return { name: "new", wanted: usual };
}

/**
 * Whether the player has come from outside. A static site reloads to choose their language, and
 * then the tab has shown nothing yet.
 * @param {Arrival} arrival
 * @param {Screen} here
 */
export function isFreshVisit(arrival, here) {
  return arrival === "open" || (arrival === "reload" && here.name === "connecting");
}

/**
 * Whether a clock is running against the player there.
 * @param {Facts["place"]} place
 * @returns {place is NonNullable<Facts["place"]> & {can_wait: false}}
 */
function isUrgent(place) {
  return place?.can_wait === false;
}

/**
 * @param {Ticket} ticket
 * @returns {Screen}
 */
function soloAt(ticket) {
  return { name: "solo", ticket };
}

/**
 * @param {NonNullable<Facts["place"]>} place
 * @param {Facts} facts
 * @returns {Screen}
 */
function screenAt({ name, id, whole = false, tournament }, facts) {
  if (name === "seeking") return { name: "search", search: { id, whole } };
  if (tournament ? tournament !== facts.tournament : facts.first !== "home") {
    return { name: "away", path: tournament ? `tournaments/${tournament}` : "?call" };
  }
  const { ticket, withPeople, offerUntil } = facts.here;
  return {
    name: name === "inviting" ? "invitation" : name === "result" ? name : "race",
    ticket: { game: id, key: (withPeople && ticket?.key) || null },
    withPeople: true,
    offerUntil: id === ticket?.game ? offerUntil : 0,
  };
}
