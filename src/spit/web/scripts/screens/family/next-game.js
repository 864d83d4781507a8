// The sheet that starts a game for two on one screen: who plays next, and how they sit.
import { find, findAll, setText, whenChanged } from "../../dom.js";
import { chosenGame, startGame } from "../../session/actions.js";
import { changeSettings } from "../../settings.js";
import { isolated, say } from "../../words.js";
import { nextPair, rulesFor, withSeated } from "./family.js";
import { changeFamily, family } from "./kept.js";
import { oddsInWords, showMember } from "./pieces.js";
/** @import { State } from "../../session/state.js" */

const sheet = find("#seating");
const menus = /** @type {HTMLSelectElement[]} */ (findAll(".next-pair select", sheet));

/**
 * Deals a game on one screen, for the family's next two if there are any.
 * @param {State} state
 * @param {{rules: string, short: boolean, facing: boolean}} terms
 */
export function startTogether(state, terms) {
  const pair = nextPair(family);
  const theirs = pair && { rules: rulesFor(terms.rules, pair), sitters: pair.map(({ id }) => id) };
  startGame(state, { kind: "shared", ...terms, ...theirs });
}

/** @param {State} state */
function listen(state) {
  for (const button of findAll("[data-seating]")) {
    button.addEventListener("click", () => {
      const facing = button.dataset.seating === "facing";
      changeSettings({ faceToFace: facing });
      startTogether(state, { facing, ...chosenGame() });
    });
  }
  menus.forEach((menu, seat) =>
    menu.addEventListener("change", () => {
      changeFamily((now) => withSeated(now, seat, menu.value));
      state.changed();
    }),
  );
}

const draw = whenChanged(
  () => [family],
  () => {
    const [pair, { people }] = [nextPair(family), family];
    sheet.classList.toggle("with-names", Boolean(pair));
    find(".next-pair", sheet).hidden = !pair;
    const waiting = people.slice(2).filter(({ takesTurns }) => takesTurns);
    const names = waiting.map(({ name }) => isolated(name)).join(", ");
    const note = pair && names ? say("family.then", { names }) : say("family.text");
    setText(find('[data-opens="family"] small', sheet), note);
    if (!pair) return;
    menus.forEach((menu, seat) => {
      const place = /** @type {HTMLElement} */ (menu.parentElement);
      menu.replaceChildren(...people.map(({ id, name }) => new Option(name, id)));
      menu.value = pair[seat].id;
      showMember(find(".face", place), pair[seat]);
    });
    setText(find("#next-odds"), oddsInWords(pair));
  },
);

export default { listen, draw };
