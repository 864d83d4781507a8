// The cards that lie on the table while there is no game.
import { clearBoard, drawBoard } from "./board.js";
import { skipEffects } from "./effects.js";
import { board, table } from "./places.js";
import { layOut } from "./scene.js";
/** @import { Rules, View } from "../engine/rules/view.js" */

/** @param {Rules} rules classic Spit's */
export function drawShowcase(rules) {
  const noPile = { top: null, thickness: 0 };
  /** @type {View} */
  const view = {
    round: 1,
    sides: [sideShowing("AH KS 7D JC QH"), sideShowing("4C TD QS 3H KD")],
    piles: [noPile, noPile],
    chooser: null,
    winner: null,
    rules,
  };
  skipEffects();
  clearBoard();
  layOut(view);
  drawBoard(view, 0);
  // Add-ons read these attributes, and must not take the showcase for a game.
  table.removeAttribute("data-phase");
  for (const shown of board.querySelectorAll("[data-top]")) shown.removeAttribute("data-top");
}

/** @param {string} cards */
function sideShowing(cards) {
  return {
    stacks: cards.split(" ").map((card, down) => ({ down, up: [card] })),
    deck: 11,
    draw: 0,
  };
}
