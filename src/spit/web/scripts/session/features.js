// A page with a table is a list of features, which share one state. This is what runs them.
import { afterFrame } from "../frames.js";
import { isInStep } from "./queries.js";
/** @import { News, State } from "./state.js" */

/**
 * @template T
 * @typedef {T | T[]} OneOrMore
 */

/**
 * @typedef {object} Feature What a part of the page hears, draws and does. It is its module's
 *   default export.
 * @property {(state: State) => unknown} [listen] wires it to its inputs, once
 * @property {(state: State, news: News) => boolean} [hurry] shows the one thing that the eye waits
 *   for, if there is one, and says so. All else then waits until that frame has been painted
 * @property {(state: State, news: News) => void} [follow] brings what it keeps for itself level
 *   with the state, before anything is drawn
 * @property {OneOrMore<(state: State) => void>} [draw] makes its own elements show the state
 * @property {OneOrMore<(state: State, news: News) => unknown>} [respond] does what happens once
 *   after a change, such as sound, focus or a request. It may call `state.changed()` only later
 */

/** @type {((state: State, news: News) => unknown)[][]} */
const [followers, responders] = [[], []];
/** @type {((state: State) => void)[]} */
const drawers = [];

/**
 * Starts the page. From then on each change of the state is followed, drawn and responded to.
 * @param {State} state
 * @param {Feature[]} features
 */
export function startPage(state, features) {
  addFeatures(state, features);
  const hurry = features.find((feature) => feature.hurry)?.hurry;
  /**
   * The news that waits for a frame. A change that comes sooner takes it along.
   * @type {News | null}
   */
  let waiting = null;
  state.changed = (news = {}) => {
    const earlier = waiting;
    waiting = null;
    if (!earlier && hurry?.(state, news)) {
      waiting = news;
      afterFrame(() => waiting && state.changed());
    } else runFeatures(state, { ...earlier, ...news });
  };
  state.changed();
  // Until this is set, first.js takes any error for a failure to load.
  document.documentElement.dataset.scripts = "ready";
}

/**
 * Wires features up, and runs them from the next change on, after those that the page has.
 * @param {State} state
 * @param {Feature[]} features
 */
export function addFeatures(state, features) {
  followers.push(...features.flatMap(({ follow }) => follow ?? []));
  drawers.push(...features.flatMap(({ draw }) => draw ?? []));
  responders.push(...features.flatMap(({ respond }) => respond ?? []));
  for (const { listen } of features) listen?.(state);
}

/**
 * @param {State} state
 * @param {News} news
 */
function runFeatures(state, news) {
  for (const follow of followers) follow(state, news);
  for (const draw of drawers) draw(state);
  for (const respond of responders) respond(state, news);
  if (isInStep(state)) state.undrawn = { events: [], fresh: false };
}
