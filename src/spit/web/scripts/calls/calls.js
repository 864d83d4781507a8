// Tells a waiting player, on any page, that their game is ready, and takes them to it.
import { ask } from "../http.js";
import { visit } from "../navigation/browser.js";
import { route } from "../navigation/route.js";
import { site } from "../site.js";
import { Banner, isFromSearch } from "./banner.js";
import { changeNote, note, onNoteChange } from "./note.js";
import { SharedSocket } from "./shared-socket.js";
/** @import { Screen } from "../navigation/route.js" */
/** @import { Call } from "../protocol.js" */
/** @import { State } from "../session/state.js" */
/** @import { Heard } from "./shared-socket.js" */

/**
 * @typedef {object} Tools What a page may have a copy of already, which must then be the one used.
 * @property {typeof import("../hud/sound.js").playCue} playCue
 * @property {typeof import("../session/pending-commands.js").flushCommands} flushCommands
 * @property {typeof import("../session/pending-commands.js").sendCommand} sendCommand
 * @property {typeof import("../session/pending-commands.js").forgetCommands} [forgetCommands]
 */

/**
 * @typedef {object} TableParts
 * @property {State} state
 * @property {typeof import("../navigation/showing.js").screenOf} screenOf
 * @property {typeof import("../navigation/journey.js").navigate} navigate
 * @property {Hall} [hall]
 * @property {() => void} [onChange] is set here, and called after each change of the state
 *
 * @typedef {Tools & TableParts} Table What a page with a table hands over. The page may be of an
 *   earlier version, so rename nothing in it.
 * @typedef {{id: string, row: object | null}} Hall A tournament, and the player's row in it.
 */

/** A wait of which the server has said only that there is one. */
const UNKNOWN = { kind: "unknown", id: "" };
/** A friend can call at any time, but only a page that is being looked at listens for that. */
const FRIENDS = { kind: "friends", id: "" };
const isFriends = (/** @type {{kind: string}} */ { kind }) => kind === FRIENDS.kind;
const LASTING = ["tournament", UNKNOWN.kind, FRIENDS.kind];
/** A tab leaves the sound to one that is visible, and then to the one that holds the socket. */
const RING_AFTER_MS = { hidden: 400, notHolder: 200 };

/** @type {Table | undefined} */
let table;
/** @type {Tools} */
let tools;
/** @type {SharedSocket} */
let socket;
/** @type {Banner} */
let banner;
/** @type {Heard | null} */
let heard = null;
/** The following are as they last were, so that only a change is acted on. */
let lastNews = "";
let lastPlace = "";
/** @type {unknown} */
let lastOverview;

/** @param {Table} [given] */
export async function startCalls(given) {
  table = given;
  tools = table ?? (await ownTools());
  banner = new Banner(accept, close);
  socket = new SharedSocket(hear, tools.flushCommands, () => showWhoIsHere([]));
  if (document.documentElement.dataset.awaitsCall && !note) changeNote({ awaited: [UNKNOWN] });
  onNoteChange(update);
  document.addEventListener("visibilitychange", update);
  if (table) table.onChange = followTable;
  followTable();
  update();
}

/** @returns {Promise<Tools>} */
async function ownTools() {
  const sound = await import("../hud/sound.js");
  sound.default.listen();
  // A browser may let a page sound on the strength of the tap that led to it.
  sound.wakeAudio();
  return { ...sound, ...(await import("../session/pending-commands.js")) };
}

/** @returns {Screen} */
function showing() {
  return table?.screenOf(table.state, "start") ?? { name: "start" };
}

/** The search, the table and the tournament at which this page has a socket of its own. */
function attended() {
  const { search, ticket } = showing();
  const game = ticket && !ticket.watch && !ticket.onDevice ? ticket.game : undefined;
  return { search: search?.id, game, tournament: table?.hall?.id };
}

/** Notes each wait that begins at this page, for the other tabs and for the pages that follow. */
function followTable() {
  if (!table) return;
  const { state, hall } = table;
  const [{ name, withPeople }, { search, game }] = [showing(), attended()];
  const isSeeking = Boolean(state.search?.news);
  const place = String([name, search, game, isSeeking, Boolean(hall?.row)]);
  const { overview } = state.device;
  if (place === lastPlace && overview === lastOverview) return;
  if (place !== lastPlace) {
    if (search && isSeeking) notePlace([{ kind: "search", id: search }]);
    if (game && withPeople) notePlace(name === "result" ? [] : [{ kind: "game", id: game }]);
    if (hall?.row && !note?.awaited.some(({ id }) => id === hall.id)) {
      changeNote({ awaited: [...(note?.awaited ?? []), { kind: "tournament", id: hall.id }] });
    }
  }
  const isNews = overview !== lastOverview && overview?.awaits_call;
  if (isNews && !note && !search && !game) changeNote({ awaited: [UNKNOWN] });
  const hasNewFriends = isNews && overview.friends?.length && !note?.awaited.some(isFriends);
  if (hasNewFriends) changeNote({ awaited: [...(note?.awaited ?? []), FRIENDS] });
  [lastPlace, lastOverview] = [place, overview];
  update();
}

/**
 * A player has one search or table at a time, beside their tournaments and friends.
 * @param {{kind: string, id: string}[]} place
 */
function notePlace(place) {
  const others = note?.awaited.filter(({ kind }) => LASTING.includes(kind));
  changeNote({ awaited: [...(others ?? []), ...place], rung: undefined, closed: undefined });
}

/**
 * @param {Heard} word
 * @param {boolean} isHolder
 */
function hear(word, isHolder) {
  const { awaited, call, here, friends_mark } = (heard = word);
  // Once a call has ended, another to the same game is news again.
  const marks = call ? {} : { rung: undefined, closed: undefined };
  if (isHolder || !awaited.length) changeNote({ awaited, ...marks });
  const news = JSON.stringify([awaited, call && nameOf(call), friends_mark]);
  if (news !== lastNews && table?.state.device.overview) table.state.device.catchUp();
  lastNews = news;
  showWhoIsHere(here);
  update();
}

/** @param {string[]} friends */
function showWhoIsHere(friends) {
  if (!table || JSON.stringify(friends) === JSON.stringify(table.state.friendsHere)) return;
  table.state.friendsHere = friends;
  table.state.changed();
}

/** Opens or closes the socket, and shows or hides the banner. */
function update() {
  const own = Object.values(attended());
  const isWanted = Boolean(
    note?.awaited.some((each) => (isFriends(each) ? !document.hidden : !own.includes(each.id))),
  );
  socket.want(isWanted);
  if (!isWanted) heard = null;
  const call = heard?.call;
  if (!heard || !call || !isForBanner(call)) return banner.hide();
  if (banner.show(call, nameOf(call), heard.at + call.left_ms)) ringSoon(call);
}

/** @param {Call} call */
function isForBanner(call) {
  const { search, game, tournament } = attended();
  const goesByItself = call.tournament === tournament || (search && isFromSearch(call));
  const isBusy = showing().name === "race" || call.game === game;
  return !goesByItself && !isBusy && note?.closed !== nameOf(call);
}

/** @param {Call} call */
function ringSoon(call) {
  const { hidden, notHolder } = RING_AFTER_MS;
  const ring = () => {
    if (note?.rung === nameOf(call) || heard?.call?.game !== call.game) return;
    changeNote({ rung: nameOf(call) });
    tools.playCue("call");
  };
  const wait = socket.isHolder ? 0 : notHolder * (0.5 + Math.random());
  setTimeout(ring, wait + (document.hidden ? hidden : 0));
}

/** @param {Call} call */
async function accept(call) {
  const { game, tournament } = call;
  if (call.link && !(await takeSeat(call))) return;
  const place = { name: /** @type {const} */ ("table"), id: game, tournament };
  if (table) return table.navigate(table.state, "call", { place });
  visit(site.home + route("call", { here: showing(), first: "start", place }).path);
}

/**
 * A friend's call has no seat for the player until they take it. If that fails, the banner stays
 * for another tap, or goes because the call has ended.
 * @param {Call} call
 */
async function takeSeat({ link, game }) {
  await tools.flushCommands();
  const reply = await ask("/api/join", { method: "POST", body: JSON.stringify({ code: link }) });
  tools.forgetCommands?.(game);
  return "answer" in reply && reply.answer.game === game;
}

/** @param {Call} call */
function close(call) {
  if (call.link) tools.sendCommand("decline", call.game);
  if (isFromSearch(call)) tools.sendCommand("leave", call.game);
  changeNote({ closed: nameOf(call) });
  update();
}

/** @param {Call} call */
function nameOf({ cause, game }) {
  return `${cause} ${game}`;
}
