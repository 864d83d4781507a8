// The part of the result that arrives later: the new level or rating, and the coach's links.
import { find, make, setText } from "../dom.js";
import { whenChanged } from "../game/memo.js";
import { say } from "../words.js";
import { staysOnDevice } from "./keeping.js";
import { ratingNews } from "./outcomes.js";
/** @import { Summary } from "../game/requests.js" */
/** @import { State } from "../game/state.js" */

export const drawNews = whenChanged(
  (state) => [
    summaryOf(state),
    state.device.games,
    state.near.session.game,
    state.near.session.outcome,
  ],
  (state) => {
    const { game, outcome } = state.near.session;
    const rating = game && !game.isWatching ? ratingNews(outcome?.ratings[game.seat]) : "";
    setText(find("#over-news"), rating || (summaryOf(state)?.news ?? levelNews(state)));
  },
);

export const drawMoments = whenChanged(
  (state) => [summaryOf(state)],
  (state) => {
    const links = summaryOf(state)?.links ?? [];
    find("#over-panel").classList.toggle("with-moments", links.length > 0);
    find("#moments").replaceChildren(...links.map(makeRow));
  },
);

/**
 * What the game has done to auto level by this device's own reckoning, if no summary is coming.
 * @param {State} state
 */
function levelNews(state) {
  const [setup, level] = [state.near.session.game?.setup, state.device.autoLevel];
  if (!setup?.auto_level || !staysOnDevice(state)) return "";
  const change = level > setup.level ? "up" : level < setup.level ? "down" : "same";
  return say(`summary.auto_${change}`, { level });
}

/**
 * The summary of the game on the table, once it has arrived.
 * @param {State} state
 */
function summaryOf({ summarised, near }) {
  return summarised && summarised.game === near.session.ticket?.game ? summarised.summary : null;
}

/** @param {Summary["links"][number]} link */
function makeRow({ label, text, url }) {
  const link = make("a", "", ...(label ? [make("small", "", label)] : []), text);
  link.setAttribute("href", url);
  return make("li", "", link);
}
