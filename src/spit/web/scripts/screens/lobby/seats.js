// Taking an invitation's seat, waiting there for its sender, and the ways out of a table of people.
import { copy, shareFrom } from "../../clipboard.js";
import { find, findAll, onAction, readJson, setText, whenChanged } from "../../dom.js";
import { showRemark } from "../../hud/remarks.js";
import { acceptInvitation, startGame } from "../../session/actions.js";
import {
  canHandOver,
  hasBegunInEarnest,
  isInvitation,
  isSeatOpen,
  nameOf,
} from "../../session/queries.js";
import { linkTo } from "../../site.js";
import { isolated, say } from "../../words.js";
import { lengthOf } from "./invitation.js";
import { askAtPress } from "../table/give-up.js";
/** @import { InvitationShown } from "../../protocol.js" */
/** @import { State } from "../../session/state.js" */

/** @type {InvitationShown | null} */
const offered = readJson("#invitation");
/**
 * The game whose invitation opened this page, until a table of people has been joined.
 * @type {string | undefined}
 */
let invitedTo = offered?.game;

/** @param {State} state */
function listenToSeats(state) {
  const { session } = state.near;
  for (const action of ["accept", "take-seat"]) onAction(action, () => acceptInvitation(state));
  for (const action of ["learn-first", "learn-meanwhile"]) {
    onAction(action, () => startGame(state, { kind: "tutorial" }));
  }
  onAction("tell-sender", () => {
    const link = linkTo(`/join/${session.company?.link ?? session.company?.code}`);
    const words = find('[data-action="tell-sender"] span');
    shareFrom(words, `${say("join.tell.sentence")}\n${link}`, say("copy.done"));
  });
  askAtPress(state, "walk-away");
  onAction("hand-over", () => session.send({ type: "unseat" }));
  onAction("copy-watch-link", async () => {
    const link = linkTo(`/watch/${session.ticket?.game}`);
    showRemark((await copy(link)) ? say("online.copied") : link);
  });
}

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
    for (const part of findAll('[data-action="take-seat"], #seat-terms')) {
      part.hidden = !(ticket?.code && isSeatOpen(company));
    }
    find("#while-alone").hidden = !isInvitation(company) || Boolean(game?.isWatching);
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
 * Says why an invitation has led to a game that was already going on, or is now of another length.
 * @param {State} state
 */
function remarkOnOtherGame({ near: { session } }) {
  const { game, ticket } = session;
  if (!game || game.traits.scripted || !invitedTo) return;
  if (ticket?.game !== invitedTo && !game.isBeforeFirstSpit) showRemark(say("join.busy"), 5000);
  else if (game.traits.invited && lengthOf(game) !== offered?.length) {
    showRemark(say("join.changed", { length: say(`start.length.${lengthOf(game)}`) }), 10_000);
  }
  invitedTo = undefined;
}

export default { listen: listenToSeats, draw: drawSeatButtons, respond: remarkOnOtherGame };
