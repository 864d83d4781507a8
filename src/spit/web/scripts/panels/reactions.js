// The few set phrases that people can send each other, and the bubbles in which they appear.
import { sideOf } from "../board/places.js";
import { find, findAll, onAction, setText } from "../dom.js";
import { announce } from "../feedback/announcer.js";
import { changeSettings, settings } from "../settings.js";
import { say } from "../words.js";
/** @import { News, State } from "../game/state.js" */
/** @import { Reaction } from "../protocol.js" */

const BUBBLE_MS = 2500;

const muteButton = find('[data-action="mute-reactions"]');
/**
 * The timer that hides each seat's bubble.
 * @type {number[]}
 */
const timers = [];

/** @param {State} state */
export function listenToReactions({ near }) {
  for (const button of findAll("[data-react]")) {
    const what = /** @type {Reaction["what"]} */ (button.dataset.react);
    button.addEventListener("click", () => near.session.send({ type: "react", what }));
  }
  onAction("mute-reactions", () => changeSettings({ reactions: !settings.reactions }));
}

export function drawReactionsMenu() {
  setText(muteButton, say(settings.reactions ? "online.mute" : "online.unmute"));
}

/**
 * Shows a reaction beside its sender's name. The opponent's is also spoken, except in a race.
 * @param {State} state
 * @param {News} news
 */
export function showReaction({ near }, { reaction }) {
  const { game } = near.session;
  if (!game || !reaction) return;
  const { seat, what } = reaction;
  const isTheirs = seat !== game.seat;
  if (isTheirs && !settings.reactions) return;
  const [bubble, text] = [
    find(".bubble", sideOf(seat, game.seat).root),
    say(`online.react.${what}`),
  ];
  setText(bubble, text);
  bubble.hidden = false;
  clearTimeout(timers[seat]);
  timers[seat] = setTimeout(() => (bubble.hidden = true), BUBBLE_MS);
  if (isTheirs && game.phase !== "race") announce("reaction", text);
}
