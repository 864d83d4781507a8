// The parts of the result that speak to one player: their figures, and one tip.
import { makeCard } from "../../board/cards.js";
import { find, make, setAttribute, setText, whenChanged } from "../../dom.js";
import { bestsSet, replayOf, summaryOf } from "../../session/recap.js";
import { clockTime, say, written } from "../../words.js";

const drawFigures = whenChanged(
  (state) => [summaryOf(state)],
  (state) => {
    const [summary, bests] = [summaryOf(state), bestsSet(state)];
    const result = state.near.session.game?.update.result;
    find("#figures").hidden = !summary?.highlights.cards;
    if (!summary || !result) return;
    const { cards_a_minute, longest_run } = summary.highlights;
    drawFigure("speed", cards_a_minute === null ? "–" : written(cards_a_minute), bests?.speed);
    drawFigure("run", written(longest_run));
    drawFigure("time", clockTime(result.ms), bests?.time);
  },
);

const drawTip = whenChanged(
  (state) => [summaryOf(state)],
  (state) => {
    const [tip, link] = [summaryOf(state)?.tip, find("#tip")];
    link.hidden = !tip;
    if (!tip) return;
    const { kind, card, onto, ms, at } = tip;
    const values = {
      card: say(`card.${card[0]}`),
      onto: onto ? say(`card.${onto[0]}`) : "",
      seconds: ms < 1000 ? Math.max(ms / 1000, 0.01) : Math.round(ms / 1000),
    };
    setAttribute(link, "href", `${replayOf(state)}&at=${at}`);
    find(".tip-card", link).replaceChildren(makeCard(card));
    find(".tip-onto", link).replaceChildren(onto ? makeCard(onto) : make("span", "vacant"));
    setText(find(".tip-text", link), say(`summary.tip.${kind}`, values));
  },
);

/**
 * @param {string} name
 * @param {string} value
 */
function drawFigure(name, value, isBest = false) {
  const figure = find(`#figure-${name}`);
  setText(find("b", figure), value);
  figure.classList.toggle("best", isBest);
  find("em", figure).hidden = !isBest;
}

export default { draw: [drawFigures, drawTip] };
