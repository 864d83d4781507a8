// Inviting a friend, and being invited.
import { copy } from "../clipboard.js";
import { find, onAction, setAttribute, setText } from "../dom.js";
import { say } from "../words.js";
import { chosenGame } from "./rules-form.js";
import { table } from "../board/places.js";
import { session } from "../game/session.js";
import { showRemark } from "../feedback/status.js";

/** The code from the link that was opened, until the player takes the seat. @type {string | null} */
export let offeredCode = null;

/** @param {string} code */
export function offerSeat(code) {
  offeredCode = code;
  session.leave();
}

export function offerInvitations() {
  onAction("play-friend", () => session.start({ kind: "friend", ...chosenGame() }));
  onAction("accept", () => {
    const code = offeredCode;
    offeredCode = null;
    session.start({ code }, "/api/join");
  });
  onAction("copy-watch-link", async () => {
    const link = `${table.dataset.address}/watch/${session.ticket?.game}`;
    showRemark((await copy(link)) ? say("online.copied") : link);
  });
  session.follow(() => {
    const code = session.company?.people[1] === null && session.company.code;
    if (!code) return;
    /** @type {HTMLInputElement} */ (find("#invite-link")).value =
      `${table.dataset.address}/join/${code}`;
    setText(find("#invite-code"), `${code.slice(0, 3)} ${code.slice(3)}`);
    setAttribute(find("#invite-picture"), "src", `/join/${code}/qr.svg`);
  });
}
