// Sharing a result: a picture, with a sentence in the player's language, its figures and a link.
import { find, setText } from "../../dom.js";
import { replayOf, summaryOf } from "../../session/recap.js";
import { rivalName } from "../../rivals.js";
import { sharePictureFrom } from "../../share-picture.js";
import { linkTo, site } from "../../site.js";
import { clockTime, isolated, say } from "../../words.js";
import { marginInWords, opponentsName, sidesOf } from "./picture.js";
import { wasPlayedOut } from "./score-card.js";
/** @import { Result } from "../../protocol.js" */
/** @import { Game } from "../../session/game.js" */
/** @import { State } from "../../session/state.js" */
/** @import { Picture } from "../../share-picture.js" */

const button = find('[data-action="share-result"]');

/** @param {State} state */
function listenToSharing(state) {
  button.addEventListener("click", () => {
    const { game } = state.near.session;
    const result = game?.update.result;
    if (game && result) sharePictureFrom(button, pictureOf(state, game, result), say("copy.done"));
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

/**
 * @param {State} state
 * @param {Game} game
 * @param {Result} result
 * @returns {Picture}
 */
function pictureOf(state, game, result) {
  const { cards_a_minute: speed, longest_run: run = 0 } = summaryOf(state)?.highlights ?? {};
  const pace = speed ? say("share.speed_figure", { speed }) : "";
  const streak = run > 2 ? say("share.run", { run }) : "";
  // A challenge is one round, so a longer game's time would be taken for the one to beat.
  const isTimed = game.traits.one_round || !challengeOf(state);
  const figures = listed(
    pace && `⚡ ${pace}`,
    streak && `🔥 ${streak}`,
    isTimed ? `⏱️ ${clockTime(result.ms)}` : "",
  );
  const [plain, named] = [false, true].map((withNames) => ({
    ...sidesOf(state, game, result, withNames),
    text: `🃏 ${sentenceOf(state, game, result, withNames)}\n${figures}\n${lastLine(state)}`,
  }));
  return {
    ...plain,
    scene: "result",
    lines: [marginInWords(game, result), listed(pace, streak)],
    dare: say("picture.dare"),
    address: site.hasServer ? linkTo("/") : origin + site.home,
    named: JSON.stringify(named) === JSON.stringify(plain) ? undefined : named,
  };
}

/** @param {string[]} parts */
function listed(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Result} result
 * @param {boolean} withNames
 */
function sentenceOf(state, game, result, withNames) {
  const { between_people, shared_screen } = game.traits;
  const against = shared_screen ? "together" : between_people ? "person" : "level";
  const verb = result.winner === game.seat && !shared_screen ? "beat" : "raced";
  return say(`share.${verb}_${against}`, {
    game: say(`share.${game.rules.game}`),
    level: Math.round(game.level),
    rival: rivalName(game.level),
    name: isolated(opponentsName(state, game, withNames) ?? say("picture.a_friend")),
  });
}

export default { listen: listenToSharing, draw: drawSharing };
