// The end of a sprint or a rush, and the chart of their latest scores.
import { find, make } from "../../dom.js";
import { FACES } from "../../hud/nameplates.js";
import { pagePath } from "../../navigation/any-page.js";
import { identityOf } from "../../session/queries.js";
import { linkTo, site } from "../../site.js";
import { say, written } from "../../words.js";
import { drawResult } from "./result.js";
/** @import { DrillResult } from "../../device/drills.js" */
/** @import { State } from "../../session/state.js" */
/** @import { Picture } from "../../share-picture.js" */

/**
 * @typedef {object} Score
 * @property {string} [id] the one that it is counted under
 * @property {number} count
 * @property {number} best the best before it, or 0
 * @property {DrillResult[]} recent the oldest first
 * @property {string} title
 * @property {string} [aside] what is said besides
 * @property {string} chart the chart's heading
 * @property {{text: string, title: string, unit: string}} share the sentence for a friend, and what
 *   a picture calls the drill and its points
 * @property {string} [key] the one that starts another
 * @property {() => void} press starts another
 */

const BARS = 10;

/**
 * @param {State} state
 * @param {Score} score
 */
export function drawScoreResult(state, score) {
  const { id, count, best, recent, title, aside, chart, key, press } = score;
  const isBest = count > best;
  find(".crest").style.setProperty("--filled", String(isBest ? 1 : count / (best || 1)));
  drawResult(state, {
    kind: "score",
    title,
    isGood: isBest,
    news: !isBest ? "" : best ? say("score.new_best") : say("score.first"),
    detail: [comparison(score), aside].filter(Boolean).join("\n"),
    picture: {
      of: JSON.stringify([id, best, recent]),
      make: () => (recent.length ? [makeChart(chart, recent, best, id)] : []),
    },
    share: count ? pictureOf(state, score) : undefined,
    again: say("score.again") + (key ? ` (${key})` : ""),
    press,
  });
}

/**
 * @param {State} state
 * @param {Score} score
 * @returns {Picture}
 */
function pictureOf(state, { count, best, share }) {
  const link = site.hasServer ? linkTo(`/${pagePath()}`) : `${origin}${site.home}${pagePath()}/`;
  const me = identityOf(state);
  const face = `${FACES}#${me?.face}`;
  return {
    scene: "score",
    text: `⏱️ ${share.text}\n${link}`,
    title: share.title,
    figure: written(count),
    lines: [share.unit],
    isGood: count > best,
    badge: best && count > best ? say("score.new_best") : "",
    people: me ? [{ face, name: "" }] : [],
    dare: say("picture.dare"),
    address: link,
    named: me ? { people: [{ face, name: me.name }] } : undefined,
  };
}

/** @param {Score} score */
function comparison({ count, best }) {
  if (count === 0) return say("score.none");
  if (best === 0) return say("score.to_beat");
  if (count === best) return say("score.equal");
  return say(count > best ? "score.more" : "score.short", { count: Math.abs(count - best) });
}

/**
 * A bar for each of the latest scores, an empty place for each that is yet to come, and a line at
 * the best.
 * @param {string} heading
 * @param {DrillResult[]} recent
 * @param {number} best
 * @param {string} [id] the score that has just been made
 */
export function makeChart(heading, recent, best, id) {
  const latest = recent.slice(-BARS);
  const most = Math.max(best, ...latest.map(({ score }) => score), 1);
  /** @type {(element: HTMLElement, score: number) => HTMLElement} */
  const raised = (element, score) => {
    element.style.setProperty("--share", String(score / most));
    return element;
  };
  const bars = Array.from({ length: BARS }, (_, at) => {
    const result = latest[at];
    if (!result) return make("span", "to-come", make("i", ""));
    const bar = raised(make("i", ""), result.score);
    return make("span", result.id === id ? "latest" : "", bar, written(result.score));
  });
  const isBeaten = latest.some((each) => each.id === id && each.score > best);
  const legend = best ? say(isBeaten ? "score.old_best" : "score.best", { best }) : "";
  const chart = make(
    "div",
    "scores",
    make("p", "", make("b", "", heading), make("small", "", legend)),
    make("div", "", ...bars, best ? raised(make("hr", ""), best) : ""),
  );
  const scores = latest.map(({ score }) => written(score)).join(", ");
  chart.setAttribute("role", "img");
  chart.setAttribute("aria-label", `${heading}: ${scores}${legend && `; ${legend}`}`);
  return chart;
}
