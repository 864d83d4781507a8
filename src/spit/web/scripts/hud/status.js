// The status line under the table, the headline over the piles, and the round in the top bar.
import { keepFitted } from "../board/fit-text.js";
import { find, findAll, make, setText } from "../dom.js";
import { seatInEndgame } from "../session/queries.js";
import { say } from "../words.js";
import { headline, nextStep, ribbon } from "./advice.js";
import { shownHint } from "./hints.js";
import { isTimed } from "./stopwatch.js";
import { currentLesson } from "./tutorial.js";
/** @import { Game } from "../session/game.js" */
/** @import { State } from "../session/state.js" */

const line = find("#status");
const banners = findAll(".banner");
const roundLabel = find("#round");
let headlineShown = "";

keepFitted(roundLabel, find(".bar"));

/**
 * @param {State} state
 * @param {string} [instead] what the line says, in place of the usual advice
 */
export function drawStatus(state, instead) {
  const { game, live } = state.near.session;
  const isShaky = state.near.session.isShaky && live !== null;
  const text = instead || (!isShaky && shownHint(state)?.text) || nextStep(state);
  document.body.classList.toggle("shaky", isShaky);
  line.hidden = !text;
  setText(line, text);
  document.body.classList.toggle("teaching", currentLesson(live) !== null);
  drawBanners(state);
  drawRound(game);
}

/** @param {State} state */
function drawBanners(state) {
  const { live } = state.near.session;
  const onRibbon = ribbon(state);
  const text = onRibbon || (live ? headline(state, live) : "");
  if (text === headlineShown) return;
  headlineShown = text;
  const isLost = live?.seat !== state.roundEnd?.finisher && !live?.traits.shared_screen;
  const isQuiet = live?.phase === "over" || (isLost && !live?.isWatching);
  for (const banner of banners) {
    banner.classList.toggle("ribbon", Boolean(onRibbon));
    banner.classList.toggle("festive", Boolean(onRibbon) && !isQuiet);
    banner.replaceChildren(...(text ? [make("span", "", text)] : []));
  }
}

/**
 * The word "Endgame" lies apart, since it gives way to the round where both do not fit.
 * @param {Game | null} game
 */
function drawRound(game) {
  const name = game ? roundName(game) : "";
  const isEndgame =
    name && game && !game.traits.one_round && seatInEndgame(game.view) !== undefined;
  const more = isEndgame ? ` · ${say("table.endgame")}` : "";
  if (roundLabel.textContent === name + more) return;
  roundLabel.replaceChildren(name, ...(more ? [make("span", "", more)] : []));
}

/** @param {Game} game */
function roundName(game) {
  const { view, rules, traits, setup, phase } = game;
  // A timed round shows its stopwatch here instead.
  if (isTimed(game) || view.rules.drill || phase === "over") return "";
  if (!rules.in_rounds) return say(`table.${rules.game}`);
  const [round, rounds] = [view.round, setup.rounds];
  if (traits.in_tournament && traits.one_round) return "";
  return rounds && round <= rounds
    ? say("table.round_of", { round, rounds })
    : say("table.round", { round });
}

export default { draw: drawStatus };
