// The key caps beside the cards, and the list of keys that a screen reader gives for the board.
import { fromLeft, mine, theirs } from "../board/places.js";
import { find, findAll, setText, whenChanged } from "../dom.js";
import { FAR, keyName, keysInUse } from "../session/keys.js";
import { isFacing, isShared } from "../session/queries.js";
import { settings } from "../settings.js";
import { say } from "../words.js";
/** @import { State } from "../session/state.js" */

const drawKeyLabels = whenChanged(
  (state) => [
    settings,
    state.keyboard,
    state.input,
    isShared(state),
    isFacing(state),
    stackCount(state),
  ],
  (state) => {
    document.documentElement.dataset.keys = String(showsCaps(state));
    drawCaps(state);
    drawHelp(state);
  },
);

/**
 * Whether the caps show. Where keys are at hand but not in use, the caps keep their room, so that
 * no card moves when the player takes to them.
 * @param {State} state
 */
function showsCaps(state) {
  if (isShared(state)) return !isFacing(state);
  return settings.showKeys && (state.input === "keys" || (state.keyboard.present && "room"));
}

/** @param {State} state */
function stackCount({ near }) {
  return near.session.game?.stacks.length ?? mine.stacks.length;
}

/** @param {State} state */
function drawCaps(state) {
  for (const side of [mine, theirs]) {
    side.stacks.forEach((place, stack) => {
      find("kbd", place).dataset.key = `stack${fromLeft(stack, stackCount(state), side)}`;
    });
  }
  const [nearKeys] = keysInUse(state);
  for (const cap of findAll("kbd[data-key]")) {
    const action = String(cap.dataset.key);
    // The styles draw a far cap's text, so that it is no part of its place's accessible name.
    if (cap.matches(".far")) cap.dataset.text = keyName(state, settings.sharedKeys[FAR + action]);
    else setText(cap, keyName(state, nearKeys[action]));
  }
}

/** @param {State} state */
function drawHelp(state) {
  const help = keysInUse(state).map((keys, player) => {
    const names = Object.fromEntries(
      Object.entries(keys).map(([action, code]) => [action, keyName(state, code)]),
    );
    const stacks = Array.from({ length: stackCount(state) }, (_, place) => names[`stack${place}`]);
    const values = { ...names, stacks: stacks.join(", "), player: player + 1 };
    return say(isShared(state) ? "keys.help_shared" : "keys.help", values);
  });
  setText(find("#board-help"), help.join(" "));
}

export default { draw: drawKeyLabels };
