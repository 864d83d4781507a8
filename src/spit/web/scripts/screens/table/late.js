// Brings in the page's late part when it is first of use, and stands in for it until then.
import { find, findAll, onAction, setText } from "../../dom.js";
import { retryDelay } from "../../http.js";
import { fetchLatePart } from "../../late-part.js";
import { reload } from "../../navigation/browser.js";
import { navigate } from "../../navigation/journey.js";
import { addFeatures } from "../../session/features.js";
import { canUpdate, panelOf, placeOf } from "../../session/queries.js";
import { settings } from "../../settings.js";
import { site } from "../../site.js";
import { say } from "../../words.js";
/** @import { Feature } from "../../session/features.js" */
/** @import { State } from "../../session/state.js" */

/** A younger page is not reloaded, or servers of two versions could pass it to and fro. */
const SETTLED_MS = 5000;

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/**
 * The try that is under way. A page that is reloaded or returned to begins one at once.
 * @type {ReturnType<typeof fetchLatePart> | undefined}
 */
let trying = visit?.type === "navigate" ? undefined : fetchLatePart();
let failures = 0;
let timer = 0;
/**
 * The control whose press waits.
 * @type {HTMLElement | null}
 */
let pressed = null;
/** @type {(value?: unknown) => void} */
let endFirstTry;

/** Settles when the dialogs that were open before a reload can be opened again. */
export const firstTry = trying && new Promise((settle) => (endFirstTry = settle));

/**
 * @param {string} controls a selector for those that only the late part answers
 * @returns {Feature}
 */
export function latePart(controls) {
  return { listen: (state) => listen(state, controls), draw, respond };
}

/**
 * @param {State} state
 * @param {string} controls
 */
function listen(state, controls) {
  state.app.isPartial = true;
  if (trying) take(state, trying);
  /** @param {Event} event */
  function hold(event) {
    if (!state.app.isPartial) return;
    const control =
      event.type === "click" && /** @type {Element} */ (event.target).closest(controls);
    if (!control && !pressed) return;
    // Whoever has gone on to something else no longer waits.
    pressed = /** @type {HTMLElement} */ (control || null);
    if (control) {
      event.stopImmediatePropagation();
      tryNow(state);
    }
    draw(state);
  }
  for (const type of ["click", "pointerdown", "keydown"]) addEventListener(type, hold, true);
  addEventListener("online", () => failures && tryNow(state));
  onAction("stop-loading", () => navigate(state, "home", { link: site.home }));
}

/** @param {State} state */
function draw(state) {
  if (!state.app.isPartial) return;
  const progress = say(failures ? "late.failed" : "late.loading");
  setText(find("#late-note"), pressed ? progress : "");
  if (panelOf(state) !== "loading") return;
  const { game } = state.near.session;
  const isSolo = game && !game.traits.between_people && !game.traits.shared_screen;
  const result = isSolo && game.update.result;
  const verdict = result && (result.winner === game.seat ? "over.won" : "over.lost");
  setText(find("#loading-title"), say(verdict || "late.title"));
  setText(find("#loading-detail"), progress);
}

/** @param {State} state */
function respond(state) {
  if (state.app.isPartial && !failures && isOfUse(state)) tryNow(state);
}

/**
 * It is of no use to a newcomer, at home or before their first spit. With a service worker, it is
 * on the device already.
 * @param {State} state
 */
function isOfUse(state) {
  const { game } = state.near.session;
  const { missed, awaits_call, asking } = state.device.overview ?? {};
  const isUnderWay = game && (game.phase !== "ready" || game.traits.between_people);
  const hasNews = state.invitation || state.search || placeOf(state.device) || missed?.length;
  const isAwaited =
    hasNews ||
    awaits_call ||
    asking ||
    state.device.friends.length ||
    panelOf(state) === "loading" ||
    settings.rules !== "spit";
  return isUnderWay || isAwaited || navigator.serviceWorker?.controller;
}

/** @param {State} state */
function tryNow(state) {
  if (trying || !state.app.isPartial) return;
  clearTimeout(timer);
  take(state, (trying = fetchLatePart()));
}

/**
 * Starts the features that a try brings, or else tries again.
 * @param {State} state
 * @param {ReturnType<typeof fetchLatePart>} attempt
 */
async function take(state, attempt) {
  const answer = await attempt;
  trying = undefined;
  if (typeof answer === "string") {
    timer = setTimeout(() => tryNow(state), retryDelay(failures++, 300, 5000));
    if (answer === "outdated" && performance.now() > SETTLED_MS) {
      state.app.isOutdated = true;
      if (canUpdate(state) && (pressed || panelOf(state) === "loading")) reload();
    }
    state.changed();
  } else {
    state.app.isPartial = false;
    for (const standIn of findAll("#loading-panel, #late-note")) standIn.remove();
    addFeatures(state, answer);
    state.changed();
    if (pressed?.offsetParent) pressed.click();
  }
  endFirstTry?.();
}
