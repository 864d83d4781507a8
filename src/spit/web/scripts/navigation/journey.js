// Takes a page with a table from screen to screen. It asks `route` at each step, shows the answer,
// and keeps the tab's history and its note of the screen level with what is showing.
import { remembered } from "../remembered.js";
import { leaveTable, startGame } from "../session/actions.js";
import { flushCommands, hasPendingCommand, sendCommand } from "../session/pending-commands.js";
import { placeOf } from "../session/queries.js";
import { putSearchAside, startSearch, stopSearch } from "../session/search.js";
import { canRejoinAfter, isCutOff } from "../session/troubles.js";
import { site } from "../site.js";
import { enterPage, isPlain, restoreTyped } from "./any-page.js";
import { address, goBack, keepSteps, listenForBack, reload, visit } from "./browser.js";
import { QUESTION, isFreshVisit, route, stepsAt } from "./route.js";
import { noteDialogs, screenOf, showDialogs, watchDialogs } from "./showing.js";
/** @import { Feature } from "../session/features.js" */
/** @import { News, State } from "../session/state.js" */
/** @import { Facts, Screen, Step } from "./route.js" */

/**
 * @typedef {object} Page What is particular to one page's way between its screens.
 * @property {"home" | "start"} first
 * @property {string} [id] tells its note from other pages'. The table's page has none
 * @property {string} [tournament]
 * @property {Screen} [asked] what its address asks for
 * @property {Facts["usual"]} [usual]
 * @property {Promise<unknown>} [isReady] settles when its dialogs have something to show
 * @property {(screen: Screen) => Screen} [describe] adds what only the page knows of a screen
 * @property {(state: State, screen: Screen) => boolean} [show] shows one of its own screens
 * @property {(state: State, screen: Screen) => void} [follow] is told each screen that is showing
 * @property {() => void} [leave] is told when the player sets off for another page
 */

/** How long a page that opens onto cards waits to hear if someone is waiting for the player. */
const WORD_WITHIN_MS = 1000;

/** @type {Page} */
let page;
/** @type {ReturnType<typeof remembered<Screen & {address?: string}>>} */
let note;
/**
 * The last screen that a reload could return to.
 * @type {Screen}
 */
let noted;
let notedText = "";

/**
 * @param {Page} thisPage
 * @returns {Feature}
 */
export function navigation(thisPage) {
  page = thisPage;
  note = remembered("spit.table", page.id);
  return { listen, respond };
}

/**
 * Takes a step from the screen that is showing.
 * @param {State} state
 * @param {Step} step
 * @param {{place?: Facts["place"], link?: string}} [given] the call's table, or the link's address
 */
export function navigate(state, step, { link, ...given } = {}) {
  const facts = { ...factsOf(state), ...given };
  const { here } = facts;
  const there = route(step, facts);
  if (there === here) return;
  if (there.name !== here.name || there.ticket !== here.ticket) show(state, there, link);
  else if (there.dialogs?.at(-1) !== QUESTION) showDialogs(there.dialogs ?? []);
  else {
    showDialogs([]);
    const goOn = () => {
      leaveTable(state);
      navigate(state, step, { link });
    };
    state.changed({ wayOut: { goOn: step === "back" ? undefined : goOn } });
  }
  noteDialogs();
  follow(state);
}

/**
 * Leaves the table for the page's first screen.
 * @param {State} state
 */
export function leaveScreen(state) {
  show(state, { name: page.first });
}

/**
 * Asks the server where the player is, for a page that may have missed a change.
 * @param {State} state
 */
export async function followTheServer(state) {
  const { device } = state;
  await flushCommands();
  const caughtUp = device.nextCatchUp();
  device.catchUp();
  await caughtUp;
  if (!document.hidden) navigate(state, "return");
}

/** @param {State} state */
function listen(state) {
  arrive(state);
  listenForBack(() => navigate(state, "back"));
  watchDialogs(() => follow(state));
  addEventListener("click", (click) => {
    const link = /** @type {Element} */ (click.target).closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || link.download || !isPlain(click)) return;
    click.preventDefault();
    navigate(state, link.href === origin + site.home ? "home" : "link", { link: link.href });
  });
  addEventListener("pagehide", () => follow(state, true));
  // A page that the browser has kept in memory knows nothing of what has happened since.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && !state.device.unstored.length) reload();
  });
}

/**
 * @param {State} state
 * @param {News} news
 */
function respond(state, { fresh, events }) {
  const { game, trouble } = state.near.session;
  if (trouble === "outdated") return reload();
  // A card's move changes no screen, and its frame should not wait for this.
  if (game?.phase === "race" && noted.ticket && !fresh && !trouble && events?.length) return;
  follow(state);
  // A search or an invitation can be answered with a game that belongs on another page.
  if (fresh && game?.traits.in_tournament && !page.tournament) followTheServer(state);
}

/**
 * Shows what is known at once, then what the device has, and then what the server has, whenever
 * it first answers. It stops as soon as the player has gone somewhere by themselves.
 * @param {State} state
 */
async function arrive(state) {
  const { device, near } = state;
  const { session } = near;
  const arrival = enterPage();
  const before = { name: /** @type {const} */ ("connecting"), ...note.read() };
  // A game that only the note holds goes on, though its address would deal it anew.
  const isUnderWay = arrival === "reload" && before.whole && before.address === address().href;
  const asked = isUnderWay ? undefined : page.asked;
  noted = before;
  /** @type {Screen | undefined} */
  let opened;
  let dialogs = /** @type {string[]} */ ([]);

  function look() {
    const there = route(arrival, { ...factsOf(state), here: before, asked });
    const { name, ticket } = showing(state);
    const hasMovedOn =
      opened && (ticket ? ticket.game !== opened.ticket?.game : name !== opened.name);
    const isSame = there.ticket
      ? there.ticket.game === opened?.ticket?.game
      : there.name === opened?.name;
    if (hasMovedOn || isSame) return;
    if (!opened) session.trouble = null;
    show(state, (opened = there));
    dialogs = there.dialogs ?? [];
    Promise.resolve(page.isReady).then(() => {
      if (dialogs.length) showDialogs(dialogs.splice(0));
      restoreTyped();
    });
  }

  if (page.first === "home") device.catchUp(device.overview);
  const needsDevice = asked ? asked.name === "resume" : before.ticket?.onDevice && !before.whole;
  const mayDeal = page.usual && !asked && isFreshVisit(arrival, before);
  if (needsDevice || mayDeal) session.trouble = "connecting";
  else look();
  if (mayDeal && site.hasServer && navigator.onLine) {
    const late = new Promise((done) => setTimeout(done, WORD_WITHIN_MS));
    await Promise.race([device.firstCatchUp, late]);
  }
  await device.refresh();
  look();
  if (!site.hasServer) return;
  await device.firstCatchUp;
  look();
  if (page.first !== "home") return;
  // Whoever was at a result, and has come here instead, has left it.
  const place = placeOf(device);
  if (place?.name === "result" && place.id !== session.ticket?.game) sendCommand("leave", place.id);
  if (hasPendingCommand()) followTheServer(state);
  else navigate(state, "return");
}

/**
 * @param {State} state
 * @returns {Facts}
 */
function factsOf(state) {
  const { device } = state;
  const onDevice = device.unfinished.map(({ id, actions }) => ({
    game: id,
    key: null,
    onDevice: true,
    isUnbegun: actions === 0,
  }));
  const onServer = (device.overview?.tables ?? []).map(({ game }) => ({ game, key: null }));
  return {
    here: showing(state),
    first: page.first,
    tournament: page.tournament,
    usual: page.usual,
    // Other pages are told of the player's place by a call.
    place: page.first === "home" ? placeOf(device) : null,
    games: [...onDevice, ...onServer],
  };
}

/**
 * @param {State} state
 * @returns {Screen}
 */
function showing(state) {
  const screen = screenOf(state, page.first);
  const isRejoining = screen.name === "connecting" && screen.ticket?.game === noted.ticket?.game;
  if (isRejoining && noted.name === "race") return { ...screen, name: "race", withPeople: true };
  return page.describe?.(screen) ?? screen;
}

/**
 * @param {State} state
 * @param {Screen} screen
 * @param {string} [link]
 */
function show(state, screen, link) {
  const { name, ticket, search, whole, earlier } = screen;
  const { device, near } = state;
  const { session } = near;
  if (name === "outside") return goBack();
  if (name === "away") {
    page.leave?.();
    return visit(link ?? site.home + screen.path);
  }
  showDialogs([]);
  if (name !== "accept") state.invitation = null;
  if (screen.stopsSearch) stopSearch(state);
  else if (!search) putSearchAside(state);
  if (page.show?.(state, screen)) return;
  if (screen.wanted) return startGame(state, screen.wanted);
  const wasOnServer = session.isJoined && !session.ticket?.onDevice;
  if (session.game?.phase === "over") leaveTable(state);
  if (ticket && name !== "drill") {
    if (whole) device.tables.prepare(whole);
    if (earlier) state.recap = { game: ticket.game, earlier, summary: null, storedAs: null };
    session.join(ticket, screen.offerUntil);
  } else {
    session.leave(screen.trouble);
    if (wasOnServer) followTheServer(state);
  }
  if (search && !state.search) startSearch(state, search.whole, search.id);
}

/**
 * Brings the history, the address and the tab's note level with the screen.
 * @param {State} state
 * @param {boolean} [isLeaving] the page is about to go, with any game that only it holds
 */
function follow(state, isLeaving = false) {
  const { device, recap, near } = state;
  const { game, trouble } = near.session;
  const screen = showing(state);
  if (!isLeaving) keepSteps(stepsAt(screen));
  page.follow?.(state, screen);
  const isPassing = !game && (trouble === "connecting" || isCutOff(trouble));
  if (isPassing || canRejoinAfter(trouble)) return;
  const text = JSON.stringify((noted = screen));
  if (text === notedText && !(isLeaving && game)) return;
  notedText = text;
  const isOver = screen.name === "result";
  const isHeld = screen.ticket && (isOver || ["warm-up", "position"].includes(screen.name));
  note.write({
    ...screen,
    address: address().href,
    whole: isHeld ? device.tables.wholeOf(String(screen.ticket?.game)) : undefined,
    earlier: isOver ? recap?.earlier : undefined,
  });
}
