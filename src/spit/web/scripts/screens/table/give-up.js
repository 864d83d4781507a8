// The question that comes before any game is given up.
import { find, findAll, onAction, setText } from "../../dom.js";
import { guard } from "../../guard.js";
import { followTheServer, leaveScreen } from "../../navigation/journey.js";
import { giveUp } from "../../session/actions.js";
import { hasPendingCommand } from "../../session/pending-commands.js";
import { nameOf, savedGameOf, wouldBeCalledOff, wouldBeForgotten } from "../../session/queries.js";
import { say } from "../../words.js";
/** @import { Traits } from "../../protocol.js" */
/** @import { News, Player, State } from "../../session/state.js" */

/** How far the confirming button must be from the tap that asked for it. */
const CLEAR_PX = 48;

const dialog = /** @type {HTMLDialogElement} */ (find("#give-up"));
const confirm = find('[data-action="confirm"]', dialog);
/** On a shared screen the dialog also asks who gives up. This is the far player's answer. */
const confirmFar = find('[data-action="confirm-far"]', dialog);
/**
 * The game that the question is about.
 * @type {string | undefined}
 */
let asked;
/**
 * Where the player was going, to which they are taken once they have given up.
 * @type {News["wayOut"]}
 */
let onward;

/** @param {State} state */
function listenToGivingUp(state) {
  for (const name of ["resign", "resign-match", "walk-away", "walk-out"]) askAtPress(state, name);
  onAction("keep-playing", () => dialog.close());
  confirm.addEventListener("click", () => answer(state.near));
  confirmFar.addEventListener("click", () => answer(state.far));

  /** @param {Player} player */
  function answer(player) {
    dialog.close();
    giveUp(state, player);
    onward?.goOn?.();
    if (hasPendingCommand() && !state.near.session.isJoined) followTheServer(state);
  }
}

/**
 * Has the buttons of an action ask the question.
 * @param {State} state
 * @param {string} action
 */
export function askAtPress(state, action) {
  for (const button of findAll(`[data-action="${action}"]`)) {
    button.addEventListener("click", (event) => {
      if (state.near.session.game?.isWatching) return leaveScreen(state);
      ask(state);
      moveAwayFrom(event);
    });
  }
}

/**
 * @param {State} state
 * @param {News["wayOut"]} [wayOut]
 */
function ask(state, wayOut) {
  [asked, onward] = [state.near.session.ticket?.game, wayOut];
  delete dialog.dataset.place;
  dialog.showModal();
  drawGiveUp(state);
  guard(dialog);
}

/**
 * Back, and a link to another page, are asked the same question as the button.
 * @param {State} state
 * @param {News} news
 */
function askOnTheWayOut(state, { wayOut }) {
  if (wayOut) ask(state, wayOut);
}

/** @param {State} state */
function drawGiveUp(state) {
  if (!dialog.open) return;
  const { game, ticket } = state.near.session;
  if (!game || game.phase === "over" || ticket?.game !== asked) return dialog.close();
  const cost = costOf(state, game.traits);
  const isOff = cost === "off" || cost === "unbegun";
  const asksWho = game.traits.shared_screen && !isOff;
  setText(find("#give-up-title"), say(`give_up.title${isOff ? "_off" : asksWho ? "_who" : ""}`));
  setText(find("#give-up-detail"), say(`give_up.${cost}`));
  const ending = isOff ? "_off" : asksWho ? "_player" : onward?.dealsAgain ? "_and_deal" : "";
  setText(confirm, say(`give_up.confirm${ending}`, { name: nameOf(state, 0) }));
  setText(confirmFar, say("give_up.confirm_player", { name: nameOf(state, 1) }));
  confirmFar.hidden = !asksWho;
}

/**
 * What giving up would do, as the name of its message.
 * @param {State} state
 * @param {Traits} traits
 */
function costOf(state, traits) {
  if (wouldBeCalledOff(state)) return "off";
  if (wouldBeForgotten(state)) return "unbegun";
  if (state.near.session.company?.rated) return "rated";
  if (traits.in_tournament) return "tournament";
  if (traits.daily) return "daily";
  if (savedGameOf(state)?.answers) return "challenge";
  return traits.counted ? "loss" : "ends";
}

/**
 * Puts the dialog where a second tap in the same place cannot confirm.
 * @param {MouseEvent} tap
 */
function moveAwayFrom({ clientX, clientY }) {
  for (const place of ["middle", "high", "low"]) {
    dialog.dataset.place = place;
    const { left, right, top, bottom } = find(".answers", dialog).getBoundingClientRect();
    const gap = Math.max(left - clientX, clientX - right, top - clientY, clientY - bottom);
    if (gap >= CLEAR_PX) return;
  }
}

export default { listen: listenToGivingUp, draw: drawGiveUp, respond: askOnTheWayOut };
