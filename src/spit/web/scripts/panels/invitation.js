// Inviting a friend to play or someone to watch, and accepting an invitation.
import { table } from "../board/places.js";
import { copy } from "../clipboard.js";
import { find, onAction, setAttribute, setText } from "../dom.js";
import { showRemark } from "../feedback/remarks.js";
import { acceptInvitation, chosenGame, startGame } from "../game/actions.js";
import { whenChanged } from "../game/memo.js";
import { openInvitationCode } from "../game/queries.js";
import { say } from "../words.js";
/** @import { State } from "../game/state.js" */

/** The site's address as other people reach it, which need not be the one in this browser. */
const { address } = table.dataset;

/** @param {State} state */
export function listenToInvitations(state) {
  onAction("play-friend", () => startGame(state, { kind: "friend", ...chosenGame() }));
  onAction("accept", () => acceptInvitation(state));
  onAction("copy-watch-link", async () => {
    const link = `${address}/watch/${state.near.session.ticket?.game}`;
    showRemark((await copy(link)) ? say("online.copied") : link);
  });
}

export const drawInvitation = whenChanged(
  (state) => [openInvitationCode(state)],
  (state) => {
    const code = openInvitationCode(state);
    if (!code) return;
    /** @type {HTMLInputElement} */ (find("#invite-link")).value = `${address}/join/${code}`;
    setText(find("#invite-code"), `${code.slice(0, 3)} ${code.slice(3)}`);
    setAttribute(find("#invite-picture"), "src", `/join/${code}/qr.svg`);
  },
);
