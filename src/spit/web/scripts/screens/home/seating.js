// Two players on one screen: turning the far half towards its player.
import { theirs } from "../../board/places.js";
import { setAttribute, whenChanged } from "../../dom.js";
import { isFacing, isShared } from "../../session/queries.js";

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

export default { draw: drawSeating };
