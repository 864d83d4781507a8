// The few set phrases that people can send each other, and the bubbles in which they appear.
import { sideOf } from "../board/places.js";
import { find, findAll, setText, whenChanged } from "../dom.js";
import { settings } from "../settings.js";
import { announce } from "../speech/announcer.js";
import { say } from "../words.js";
/** @import { Reaction } from "../protocol.js" */
/** @import { News, State } from "../session/state.js" */

const BUBBLE_MS = 2500;
/** Two are offered at a time, so that each is one tap and they need no room over the cards. */
const OFFERED = { before: ["luck", "thanks"], during: ["nice", "oops"], after: ["nice", "thanks"] };

const buttons = findAll("[data-react]");
/**
 * The timer that hides each bubble.
 * @type {Map<HTMLElement, number>}
 */
const timers = new Map();

/** @param {State} state */
function listenToReactions({ near }) {
  for (const button of buttons) {
    const what = /** @type {Reaction["what"]} */ (button.dataset.react);
    button.addEventListener("click", () => near.session.send({ type: "react", what }));
  }
}

const drawReactions = whenChanged(
  (state) => [offeredNow(state)],
  (state) => {
    const offered = offeredNow(state);
    for (const button of buttons) button.hidden = !offered?.includes(String(button.dataset.react));
    document.body.classList.toggle("reacting", offered !== null);
  },
);

/** @param {State} state */
function offeredNow({ near }) {
  const game = near.session.live;
  if (!game?.traits.between_people || game.isWatching || game.phase === "paused") return null;
  return OFFERED[game.phase === "over" ? "after" : game.isBeforeFirstSpit ? "before" : "during"];
}

/**
 * Shows a reaction beside its sender's name. The opponent's is also spoken, except in a race.
 * @param {State} state
 * @param {News} news
 */
function showReaction({ near }, { reaction }) {
  const { game } = near.session;
  if (!game || !reaction) return;
  const { seat, what } = reaction;
  const isTheirs = seat !== game.seat;
  if (isTheirs && (!settings.reactions || near.session.company?.bond === "blocked")) return;
  const onResult = find(isTheirs ? "#score-theirs" : "#score-mine");
  const bubble = find(".bubble", game.phase === "over" ? onResult : sideOf(seat, game.seat).root);
  const text = say(`online.react.${what}`);
  setText(bubble, text);
  bubble.hidden = false;
  clearTimeout(timers.get(bubble));
  timers.set(
    bubble,
    setTimeout(() => (bubble.hidden = true), BUBBLE_MS),
  );
  if (isTheirs && game.phase !== "race") announce("reaction", text);
}

export default { listen: listenToReactions, draw: drawReactions, respond: showReaction };
