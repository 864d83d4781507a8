// What the rival says between rounds, or the news that its level has moved.
import { keepFitted } from "../board/fit-text.js";
import { theirs } from "../board/places.js";
import { find, make, whenChanged } from "../dom.js";
import { lineOf, makeRival, rivalAt, rivalName } from "../rivals.js";
import { isComputer } from "../session/queries.js";
import { say } from "../words.js";
/** @import { State } from "../session/state.js" */

/** Which of its lines a rival begins with. They then take turns from round to round. */
const FIRST_LINE = Date.now();

const aside = find("#rival-words");
keepFitted(aside);

/**
 * The rival's words or the news of it, while there are any.
 * @param {State} state
 * @returns {{text: string, news?: string, isBeaten?: boolean} | null}
 */
export function rivalWords({ near, roundEnd }) {
  const game = near.session.live;
  if (!roundEnd || !game || !isComputer(game, 1 - game.seat) || game.traits.scripted) return null;
  const { phase, seat, rules, view } = game;
  // A slap is still a race.
  if (phase !== "ready" && (phase !== "choose" || rules.either_chooses)) return null;
  const [was, level] = [Math.round(roundEnd.level), Math.round(game.level)];
  if (level !== was) {
    const change = rivalAt(level) !== rivalAt(was) ? "new" : level > was ? "faster" : "slower";
    const news = say(`table.rival.${change}`, { name: rivalName(level) });
    return { news, text: say("table.at_your_pace", { level }) };
  }
  if (roundEnd.finisher === null) return null;
  const isBeaten = roundEnd.finisher === seat;
  const line = lineOf(level, FIRST_LINE + view.round - Number(phase === "ready"));
  const text = isBeaten ? say(`says.round_lost.${line}`) : say(`says.round_won.${line}`);
  return { text, isBeaten };
}

const drawRivalWords = whenChanged(
  (state) => [rivalWords(state)?.text, state.roundEnd?.finisher],
  (state) => {
    const { game } = state.near.session;
    const words = rivalWords(state);
    const plate = find(".face", theirs.root);
    const hasLost = game !== null && state.roundEnd?.finisher === game.seat;
    plate.classList.toggle("beaten", hasLost && !words?.news);
    plate.classList.toggle("sitting-down", Boolean(words?.news));
    aside.classList.toggle("news", Boolean(words?.news));
    aside.hidden = !words;
    if (!words || !game) return;
    const face = makeRival(game.level);
    face.classList.toggle("beaten", Boolean(words.isBeaten));
    const heading = words.news ? [make("b", "", words.news), " "] : [];
    aside.replaceChildren(face, make("span", "said", ...heading, make("span", "", words.text)));
  },
);

export default { draw: drawRivalWords };
