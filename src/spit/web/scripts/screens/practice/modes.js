// Which way of getting faster this page is for: the ladder, the sprint, puzzles or a challenge.
import { findAll, onAction, readJson, setAttribute } from "../../dom.js";
import { drawStatus } from "../../hud/status.js";
import { pagePath } from "../../navigation/any-page.js";
import { address } from "../../navigation/browser.js";
import { Challenge } from "./challenge.js";
import { Ladder } from "./ladder.js";
import { Progress } from "./progress.js";
import { Puzzles } from "./puzzles.js";
import { Sprint } from "./sprint.js";
/** @import { Page } from "../../navigation/journey.js" */
/** @import { Screen } from "../../navigation/route.js" */
/** @import { News, State } from "../../session/state.js" */

/**
 * @typedef {object} Mode One of those, as the page sees it.
 * @property {() => void} start what the start button does
 * @property {() => unknown} [note] what the tab keeps of it, for when the page is loaded again
 * @property {(note: any) => boolean} [open] is given that note, if any, as the page opens. It says
 *   whether it is putting a drill on the table
 * @property {() => void} [leave] is told when the player sets off for another page
 * @property {(news: News) => void} [follow] brings its state level with the table's, before drawing
 * @property {() => void} draw makes its own elements show the state
 * @property {() => string} [status] what the status line says, if not the usual advice
 * @property {(news: News) => void} [respond] does what should happen once, after the drawing
 */

/** @typedef {Screen & {mode?: unknown}} NotedScreen A screen, with its mode's note. */

const terms = readJson("#challenge");
const name = terms ? "challenge" : pagePath();
/** @type {Mode} */
let mode;
/** @type {Progress} */
let progress;
let hasOpened = false;

/**
 * Sets up the page's mode, and gives its way between screens.
 * @param {State} state
 * @returns {Page}
 */
export function practicePage(state) {
  progress = new Progress(state);
  if (terms) mode = new Challenge(state, terms);
  else if (name === "sprint") mode = new Sprint(state, progress);
  else mode = name === "puzzles" ? new Puzzles(state, progress) : new Ladder(state);
  return { first: "start", id: pagePath(), describe, show, leave: () => mode.leave?.() };
}

/**
 * @param {Screen} screen
 * @returns {NotedScreen}
 */
function describe(screen) {
  return {
    ...screen,
    // Between two puzzles the player changes tables, but not screens.
    name: screen.ticket?.connect ? "drill" : screen.name,
    // A moment of a game, tried again as a puzzle, is in the address.
    fromReplay: name === "puzzles" && address().hash !== "",
    mode: mode.note?.(),
  };
}

/**
 * @param {State} _
 * @param {NotedScreen} screen
 */
function show(_, screen) {
  if (hasOpened) return false;
  hasOpened = true;
  return mode.open?.(screen.mode) ?? false;
}

/** @param {State} state */
function listen(state) {
  document.body.dataset.practice = name;
  for (const part of findAll("[data-mode]")) part.hidden = part.dataset.mode !== name;
  for (const tab of findAll("[data-tab]")) {
    setAttribute(tab, "aria-current", tab.dataset.tab === name ? "page" : null);
  }
  onAction("start", () => mode.start());
  state.device.catchUp();
}

/**
 * @param {State} state
 * @param {News} news
 */
function follow({ near }, news) {
  mode.follow?.(news);
  // The board is laid out by the kind of drill, which the scene has to find when it measures.
  document.body.dataset.drill = near.session.game?.view.rules.drill ?? "";
}

/** @param {State} state */
function draw(state) {
  drawStatus(state, mode.status?.());
  mode.draw();
}

/**
 * @param {State} _
 * @param {News} news
 */
function respond(_, news) {
  mode.respond?.(news);
  // Another tab, or another device, may have added to it.
  if (news.fromDevice) progress.read();
}

export default { listen, follow, draw, respond };
