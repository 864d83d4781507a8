// What a result that is marked "won" adds around itself: the page's colours, and confetti.
import { isStill } from "../../board/motion.js";
import { find, make, whenChanged } from "../../dom.js";
import { panelOf } from "../../session/queries.js";
/** @import { State } from "../../session/state.js" */

const PIECES = 48;
const COLOURS = ["#ffc548", "#f07f2a", "#9bdcff", "#7be0a4", "#fffdf6"];

const panel = find("#over-panel");

/** @param {State} state */
function isCelebrating(state) {
  return panelOf(state) === "over" && panel.matches(".won");
}

const celebrate = whenChanged(
  (state) => [isCelebrating(state)],
  (state) => {
    document.body.classList.toggle("celebrating", isCelebrating(state));
    const air = find("#confetti");
    air.replaceChildren();
    if (isCelebrating(state) && !isStill()) throwConfetti(air, find(".headline", panel));
  },
);

/**
 * It is thrown from the two lower corners, keeps clear of the words, and is soon gone.
 * @param {HTMLElement} air
 * @param {HTMLElement} headline
 */
export function throwConfetti(air, headline) {
  const { top, width, height } = air.getBoundingClientRect();
  const words = headline.getBoundingClientRect();
  for (let index = 0; index < PIECES; index++) {
    const piece = air.appendChild(make("i", ""));
    piece.style.background = COLOURS[index % COLOURS.length];
    const start = index % 2 ? width : 0;
    const across = (width / 2 - start) * (0.2 + Math.random() * 1.4);
    const spin = Math.random() * 1400 - 700;
    const at = (/** @type {number} */ share, /** @type {number} */ y) =>
      `translate(${start + across * share}px, ${y}px) rotate(${spin * share}deg)`;
    const ceiling = Math.abs(across) < (width - words.width) / 2 ? 0 : words.bottom - top;
    const peak = ceiling + Math.random() * (height - ceiling) * 0.5;
    const frames = [
      { transform: at(0, height), easing: "cubic-bezier(.1, .7, .4, 1)" },
      { transform: at(0.6, peak), easing: "cubic-bezier(.4, 0, .8, .6)", offset: 0.3 },
      { transform: at(1, height) },
    ];
    const timing = { duration: 1800 + Math.random() * 700, delay: index * 8 };
    piece.animate(frames, timing).onfinish = () => piece.remove();
  }
}

export default { respond: celebrate };
