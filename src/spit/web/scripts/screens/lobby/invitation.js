// Inviting a friend to play or someone to watch, and accepting an invitation.
import { copy, shareFrom } from "../../clipboard.js";
import {
  find,
  findAll,
  onAction,
  readJson,
  setAttribute,
  setText,
  whenChanged,
} from "../../dom.js";
import { invitationEnd } from "../../hud/deadline.js";
import { showRemark } from "../../hud/remarks.js";
import { navigate } from "../../navigation/journey.js";
import { acceptInvitation, chosenGame, leaveTable, startGame } from "../../session/actions.js";
import {
  canHandOver,
  hasBegunInEarnest,
  isSeatOpen,
  nameOf,
  openInvitationCode,
  placeOf,
} from "../../session/queries.js";
import { linkTo } from "../../site.js";
import { isolated, say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

/**
 * The game whose invitation opened this page, until a table has been joined.
 * @type {string | undefined}
 */
let invitedTo = readJson("#invitation")?.game;

/** @param {State} state */
function listenToInvitations(state) {
  let terms = JSON.stringify(chosenGame());
  onAction("play-friend", () => {
    const before = terms;
    terms = JSON.stringify(chosenGame());
    const place = placeOf(state.device)?.name;
    // A new invitation ends the link that has been sent, so it is made only for another game.
    if (place === "table" || (place === "inviting" && terms === before)) navigate(state, "call");
    else startGame(state, { kind: "friend", ...chosenGame() });
  });
  const share = find('[data-action="share-invitation"]');
  share.addEventListener("click", () => {
    const link = linkTo(`/join/${openInvitationCode(state)}`);
    shareFrom(share, `${say("invite.sentence")}\n${link}`, say("copy.done"));
  });
  onAction("accept", () => acceptInvitation(state));
  onAction("take-seat", () => acceptInvitation(state));
  onAction("call-off", () => leaveTable(state));
  onAction("hand-over", () => state.near.session.send({ type: "unseat" }));
  onAction("copy-watch-link", async () => {
    const link = linkTo(`/watch/${state.near.session.ticket?.game}`);
    showRemark((await copy(link)) ? say("online.copied") : link);
  });
}

const drawInvitation = whenChanged(
  (state) => [state.near.session.game, state.near.session.company],
  (state) => {
    const code = openInvitationCode(state);
    if (!code) return;
    /** @type {HTMLInputElement} */ (find("#invite-link")).value = linkTo(`/join/${code}`);
    setText(find("#invite-code"), `${code.slice(0, 3)} ${code.slice(3)}`);
    setAttribute(find("#invite-picture"), "src", `/join/${code}/qr.svg`);
    const values = { time: invitationEnd(state), name: isolated(nameOf(state, 1)) };
    const hasFriend = Boolean(state.near.session.company?.people[1]);
    find("#invite-panel").classList.toggle("deserted", hasFriend);
    setText(find("#invite-detail"), say(hasFriend ? "invite.deserted" : "invite.lasts", values));
  },
);

/** The ways in and out of a table between people: in the menu, and while someone is away. */
const drawSeatButtons = whenChanged(
  (state) => [state.near.session.game, state.near.session.company, canHandOver(state)],
  (state) => {
    const { game, company, ticket } = state.near.session;
    const way = game?.isWatching
      ? "stop_watching"
      : hasBegunInEarnest(company)
        ? "confirm"
        : "confirm_off";
    const buttons = findAll('[data-action="walk-away"], [data-action="resign-match"]');
    for (const button of buttons) setText(button, say(`give_up.${way}`));
    find("#hand-over").hidden = !canHandOver(state);
    find('[data-action="take-seat"]').hidden = !(ticket?.code && isSeatOpen(company));
    const absent =
      company?.people.findIndex((each) => each && !(each.present && each.visible)) ?? -1;
    const isNamed = absent >= 0 && (game?.isWatching || absent !== game?.seat);
    const name = isolated(nameOf(state, absent));
    setText(
      find("#away-title"),
      isNamed ? say("online.waiting_for", { name }) : say("online.away"),
    );
  },
);

/**
 * Says why an invitation has led to a game that was already going on.
 * @param {State} state
 */
function remarkOnOtherGame({ near: { session } }) {
  const { game, ticket } = session;
  if (!game || !invitedTo) return;
  if (ticket?.game !== invitedTo && !game.isBeforeFirstSpit) showRemark(say("join.busy"), 5000);
  invitedTo = undefined;
}

export default {
  listen: listenToInvitations,
  draw: [drawInvitation, drawSeatButtons],
  respond: remarkOnOtherGame,
};
