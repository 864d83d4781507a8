// The buttons that send an invitation or a result: a sentence in the player's language, and a link.
import { table } from "../../board/places.js";
import { shareFrom } from "../../clipboard.js";
import { find } from "../../dom.js";
import { nameOf, openInvitationCode } from "../../session/queries.js";
import { site } from "../../site.js";
import { clockTime, isolated, say } from "../../words.js";
import { replayOf, summaryOf } from "./figures.js";
/** @import { State } from "../../session/state.js" */

/** @param {State} state */
function listenToSharing(state) {
  onShare(
    "share-invitation",
    () => `${say("invite.sentence")}\n${linkTo(`/join/${openInvitationCode(state)}`)}`,
  );
  onShare("share-result", () => {
    const [replay, id] = [replayOf(state), state.recap?.storedAs];
    const challenge =
      id && isChallenge(state) && `${say("share.challenge")} ${linkTo(`/challenge/${id}`)}`;
    const link = challenge || (replay ? linkTo(replay) : homeLink());
    return [...linesOfResult(state), link].join("\n");
  });
}

/**
 * A link as other people can open it, which need not be at this browser's address. It names the
 * sender's language, so that a chat app previews it in that.
 * @param {string} path
 */
export function linkTo(path) {
  return `${table.dataset.address}${path}`;
}

/**
 * Whether sharing the result challenges a friend to the same cards, which needs the server.
 * @param {State} state
 */
export function isChallenge({ near, device }) {
  const traits = near.session.game?.traits;
  const isSolo = traits && !traits.between_people && !traits.shared_screen;
  return Boolean(isSolo && site.hasServer && !device.obstacle);
}

function homeLink() {
  return site.hasServer ? linkTo("/") : origin + site.home;
}

/**
 * @param {string} action
 * @param {() => string} textNow
 */
function onShare(action, textNow) {
  const button = find(`[data-action="${action}"]`);
  button.addEventListener("click", () => shareFrom(button, textNow(), say("copy.done")));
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
    level: Math.round(game.setup.level),
    name: isolated(nameOf(state, 1 - game.seat)),
  };
  const { cards_a_minute: speed, longest_run: run = 0 } = summaryOf(state)?.highlights ?? {};
  const figures = [
    speed && `⚡ ${say("share.speed_figure", { speed })}`,
    run > 2 && `🔥 ${say("share.run", { run })}`,
    `⏱️ ${clockTime(result.ms)}`,
  ];
  return [`🃏 ${say(`share.${verb}_${against}`, values)}`, figures.filter(Boolean).join(" · ")];
}

export default { listen: listenToSharing };
