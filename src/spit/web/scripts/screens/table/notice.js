// The panel that explains a trouble, such as a lost connection.
import { find, onAction, setText, whenChanged } from "../../dom.js";
import { GRACE_MS, TOURNAMENT_GRACE_MS } from "../../engine/constants.js";
import { followTheServer } from "../../navigation/journey.js";
import { leaveTable } from "../../session/actions.js";
import { isInvitation, panelOf } from "../../session/queries.js";
import { canRejoinAfter, canWatchAfter, isCutOff } from "../../session/troubles.js";
import { changeSettings } from "../../settings.js";
import { announce } from "../../speech/announcer.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

const button = find('[data-action="acknowledge"]');

/** @param {State} state */
function listenToNotice(state) {
  const { session } = state.near;
  onAction("acknowledge", () => {
    if (session.trouble === "bad_rules") changeSettings({ rules: "spit" });
    if (canRejoinAfter(session.trouble) && session.ticket) return session.join(session.ticket);
    leaveTable(state);
    // Only the answer may have been lost, or the server may have word of a table that has gone.
    followTheServer(state);
  });
  onAction("watch", () => session.ticket && session.join({ ...session.ticket, watch: true }));
}

/** @param {State} state */
function drawNotice(state) {
  if (panelOf(state) !== "notice") return;
  const { game, company, trouble } = state.near.session;
  const { title, detail } = wordsOf(state);
  setText(find("#notice-title"), title);
  setText(find("#notice-detail"), detail);
  // From a game that someone else is in, the only way out is to give it up.
  const isAwaited = isCutOff(trouble) && isAtStake(state);
  find('[data-action="walk-out"]').hidden = !isAwaited;
  find('[data-action="watch"]').hidden = !canWatchAfter(trouble);
  button.hidden = isAwaited || trouble === "saving";
  button.classList.toggle("quiet", isCutOff(trouble) || canWatchAfter(trouble));
  const isHost = game?.seat === 0 && !game.isWatching && isInvitation(company);
  setText(
    button,
    say(canRejoinAfter(trouble) ? "notice.play_here" : isHost ? "invite.cancel" : "notice.back"),
  );
}

const announceNotice = whenChanged(
  (state) => [panelOf(state) === "notice" && state.near.session.trouble],
  (state) => {
    if (panelOf(state) !== "notice") return;
    const { title, detail } = wordsOf(state);
    announce("phase", `${title}. ${detail}`);
  },
);

/** @param {State} state */
function isAtStake({ near }) {
  const { game, company } = near.session;
  return Boolean(game?.traits.between_people && !game.isWatching && !isInvitation(company));
}

/** @param {State} state */
function wordsOf(state) {
  const { game, trouble } = state.near.session;
  const seconds = (game?.traits.in_tournament ? TOURNAMENT_GRACE_MS : GRACE_MS) / 1000;
  const text = trouble === "lost" ? whatADropMeans(state) : "text";
  return { title: say(`notice.${trouble}`), detail: say(`notice.${trouble}.${text}`, { seconds }) };
}

/** @param {State} state */
function whatADropMeans(state) {
  const { game, company } = state.near.session;
  if (game && !game.traits.between_people) return "text";
  if (!game || !isAtStake(state)) return "plain";
  return company?.people[game.seat]?.pauses_left === 0 ? "goes_on" : "people";
}

export default {
  listen: listenToNotice,
  draw: drawNotice,
  respond: announceNotice,
};
