// Outlines the pile that a player aims at, and the stack whose card they have lifted by key.
import { piles, sides } from "../board/places.js";
import { whenChanged } from "../game/memo.js";
import { playersOf } from "../game/queries.js";

export const drawAim = whenChanged(
  ({ near, far }) => [near.aim, near.lifted, far.aim, far.lifted],
  (state) => {
    piles.forEach((place, pile) => {
      place.classList.toggle("aimed", state.near.aim === pile);
      place.classList.toggle("aimed-by-them", state.far.aim === pile);
    });
    for (const { side, lifted } of playersOf(state)) {
      sides[side].stacks.forEach((place, stack) => {
        place.classList.toggle("lifted", lifted === stack);
        place.classList.toggle("aimed", lifted === "waiting");
      });
    }
  },
);
