// Two players on one screen: choosing how they sit, and turning the far half towards its player.
import { theirs } from "../../board/places.js";
import { findAll, setAttribute, whenChanged } from "../../dom.js";
import { chosenGame, startGame } from "../../session/actions.js";
import { isFacing, isShared } from "../../session/queries.js";
import { changeSettings } from "../../settings.js";
/** @import { State } from "../../session/state.js" */

/** @param {State} state */
function listenToSeating(state) {
  for (const button of findAll("[data-seating]")) {
    button.addEventListener("click", () => {
      const facing = button.dataset.seating === "facing";
      changeSettings({ faceToFace: facing });
      startGame(state, { kind: "shared", facing, ...chosenGame() });
    });
  }
}

const drawSeating = whenChanged(
  (state) => [isShared(state), isFacing(state)],
  (state) => {
    document.body.classList.toggle("together", isShared(state));
    document.body.classList.toggle("facing", isFacing(state));
    for (const place of [...theirs.stacks, theirs.deck]) {
      setAttribute(place, "role", isShared(state) ? "button" : "img");
    }
  },
);

export default { listen: listenToSeating, draw: drawSeating };
