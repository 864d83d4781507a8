// Two players on one screen. Each half has its own socket, so neither waits for the other.
import { find, findAll, setAttribute } from "../dom.js";
import { changeSettings, followSettings, settings } from "../settings.js";
import { chosenGame } from "./rules-form.js";
import { theirs } from "../board/places.js";
import { partner, session } from "../game/session.js";

export function offerSharing() {
  for (const button of findAll("[data-seating]")) {
    button.addEventListener("click", () => {
      changeSettings({ faceToFace: button.dataset.seating === "facing" });
      session.start({ kind: "shared", ...chosenGame() });
    });
  }
  session.follow(({ fresh }) => {
    if (fresh && session.state?.isShared && session.ticket)
      partner.join({ ...session.ticket, seat: 1 });
    else if (!session.state && (partner.state || partner.trouble)) partner.leave();
    if (fresh || !session.state) drawSeating();
  });
  // Half a table is no game: what stops the second seat stops the first, with its notice.
  partner.follow(() => {
    const { state, trouble } = partner;
    if (session.state && !state && trouble && !["connecting", "lost"].includes(trouble))
      session.leave(trouble);
  });
  followSettings(drawSeating);
}

function drawSeating() {
  const isShared = Boolean(session.state?.isShared);
  document.body.classList.toggle("together", isShared);
  document.body.classList.toggle("facing", isShared && settings.faceToFace);
  for (const place of [...theirs.stacks, theirs.deck])
    setAttribute(place, "role", isShared ? "button" : "img");
  find("#far-title").hidden = !isShared || !settings.faceToFace;
}
