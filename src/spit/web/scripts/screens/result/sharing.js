// Sharing a result: a sentence in the player's language, its figures, and a link.
import { shareFrom } from "../../clipboard.js";
import { find, setText } from "../../dom.js";
import { nameOf } from "../../session/queries.js";
import { replayOf, summaryOf } from "../../session/recap.js";
import { rivalName } from "../../rivals.js";
import { linkTo, site } from "../../site.js";
import { clockTime, isolated, say } from "../../words.js";
import { wasPlayedOut } from "./score-card.js";
/** @import { State } from "../../session/state.js" */

const button = find('[data-action="share-result"]');

/** @param {State} state */
function listenToSharing(state) {
  button.addEventListener("click", () => {
    shareFrom(button, [...linesOfResult(state), lastLine(state)].join("\n"), say("copy.done"));
  });
}

/** @param {State} state */
function drawSharing(state) {
  const { game } = state.near.session;
  if (!game?.update.result) return;
  const isPlayedOut = wasPlayedOut(game.update.result);
  // The daily deal is shared from its own page, which gives nothing of the cards away.
  button.hidden = !isPlayedOut || !game.traits.kept || game.traits.daily || game.isWatching;
  if (button.matches(".copied")) return;
  setText(button, say(challengeOf(state) ? "over.challenge" : "copy.share"));
}

/**
 * The address at which a friend meets the same cards. Only a solo game that is stored has one.
 * @param {State} state
 */
function challengeOf({ near, recap }) {
  const traits = near.session.game?.traits;
  const isSolo = traits && !traits.between_people && !traits.shared_screen;
  return isSolo && recap?.storedAs ? `/challenge/${recap.storedAs}` : null;
}

/** @param {State} state */
function lastLine(state) {
  const challenge = challengeOf(state);
  if (challenge) return `${say("share.challenge")} ${linkTo(challenge)}`;
  return site.hasServer ? linkTo(replayOf(state) ?? "/") : origin + site.home;
}

/** @param {State} state */
function linesOfResult(state) {
  const { game } = state.near.session;
  const result = game?.update.result;
  if (!game || !result) return [];
  const { between_people, shared_screen } = game.traits;
  const against = shared_screen ? "together" : between_people ? "person" : "level";
  const verb = result.winner === game.seat && !shared_screen ? "beat" : "raced";
  const values = {
    game: say(`share.${game.rules.game}`),
    level: Math.round(game.level),
    rival: rivalName(game.level),
    name: isolated(nameOf(state, 1 - game.seat)),
  };
  const { cards_a_minute: speed, longest_run: run = 0 } = summaryOf(state)?.highlights ?? {};
  const figures = [
    speed && `⚡ ${say("share.speed_figure", { speed })}`,
    run > 2 && `🔥 ${say("share.run", { run })}`,
    // A challenge is one round, so a longer game's time would be taken for the one to beat.
    (game.traits.one_round || !challengeOf(state)) && `⏱️ ${clockTime(result.ms)}`,
  ];
  return [`🃏 ${say(`share.${verb}_${against}`, values)}`, figures.filter(Boolean).join(" · ")];
}

export default { listen: listenToSharing, draw: drawSharing };
