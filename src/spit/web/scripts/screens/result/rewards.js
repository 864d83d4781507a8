// What a win has earned on the ladder: its stars, and any card back or table that they unlock.
import { bestOf, starsIn } from "../../device/bests.js";
import { find, findAll, setAttribute, setText } from "../../dom.js";
import { heldItsLevel } from "../../engine/coach/first-game.js";
import { LEAD_FOR_TWO_STARS, SPEED_FOR_THREE_STARS } from "../../engine/constants.js";
import { marksSet } from "../../session/recap.js";
import { changeSettings, settings } from "../../settings.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

const [stars, offer] = [find("#over-stars"), find("#new-look")];
const useButton = find("button", offer);
/** @type {[kind: "back" | "felt", name: string, stars: number][]} */
const LOOKS = JSON.parse(String(offer.dataset.looks));

/** @param {State} state */
function listenToRewards(state) {
  useButton.addEventListener("click", () => {
    const look = lookEarned(state);
    if (look) changeSettings({ [look[0]]: look[1] });
    state.changed();
  });
}

/** @param {State} state */
function drawStars(state) {
  const { game } = state.near.session;
  if (!game?.update.result) return;
  const [rung, count] = Object.entries(marksSet(state)?.stars ?? {})[0] ?? [0, 0];
  stars.hidden = !count;
  setAttribute(stars, "aria-label", say("summary.stars", { count }));
  findAll("i", stars).forEach((star, at) => star.classList.toggle("earned", at < count));
  const needed = { lead: LEAD_FOR_TWO_STARS, speed: SPEED_FOR_THREE_STARS[Number(rung) - 1] };
  const hasMoreToEarn = count > 0 && count < 3;
  const nextStar = hasMoreToEarn ? say(`summary.next_star.${count}`, needed) : "";
  setText(find("#next-star"), heldItsLevel(game.setup) ? nextStar : say("summary.pace_found"));
}

/** @param {State} state */
function drawLook(state) {
  if (!state.near.session.game?.update.result) return;
  const look = lookEarned(state);
  offer.hidden = !look;
  if (!look) return;
  const [kind, name] = look;
  for (const each of ["back", "felt"]) {
    setAttribute(find("i", offer), `data-${each}-sample`, each === kind ? name : null);
  }
  const isInUse = settings[kind] === name;
  setText(find("b", offer), say(`summary.earned.${kind}`, { look: say(`looks.${name}`) }));
  setText(useButton, say(isInUse ? "summary.in_use" : "summary.use"));
  setAttribute(useButton, "aria-disabled", isInUse ? "true" : null);
}

/** @param {State} state */
export function lookEarned(state) {
  const [earlier, marks] = [state.recap?.earlier, marksSet(state)];
  if (!earlier || !marks) return undefined;
  const [before, after] = [earlier, bestOf([earlier, marks])].map(starsIn);
  return LOOKS.find(([, , needed]) => before < needed && needed <= after);
}

export default { listen: listenToRewards, draw: [drawStars, drawLook] };
