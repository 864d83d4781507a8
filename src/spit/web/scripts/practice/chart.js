// The chart of a player's latest sprints: a bar for each, with the best one marked.
import { make, setAttribute } from "../dom.js";
import { say, written } from "../words.js";

const MOST_BARS = 20;

/**
 * @param {HTMLElement} chart
 * @param {number[]} scores the oldest first
 */
export function drawChart(chart, scores) {
  const latest = scores.slice(-MOST_BARS);
  const most = Math.max(...latest);
  const bars = latest.map((score, at) => {
    const isBest = at === latest.lastIndexOf(most);
    const isLabelled = isBest || at === latest.length - 1 || latest.length <= MOST_BARS / 2;
    const bar = make("i", isBest ? "best" : "");
    bar.style.height = `${(100 * score) / (most || 1)}%`;
    if (isLabelled) bar.dataset.score = written(score);
    return bar;
  });
  chart.hidden = latest.length < 2;
  chart.replaceChildren(...bars);
  setAttribute(chart, "role", "img");
  setAttribute(
    chart,
    "aria-label",
    say("sprint.chart", { scores: latest.map(written).join(", ") }),
  );
  return chart;
}
