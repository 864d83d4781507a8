// Spares a redraw the parts of the page that it would not change.
/** @import { State } from "./state.js" */

/**
 * Wraps a drawing function so that it runs only when one of its inputs is another value than last
 * time. Inputs are compared by identity, so an object among them must be replaced, not changed.
 * @template [T=State]
 * @param {(state: T) => unknown[]} inputsOf everything that `draw` depends on
 * @param {(state: T) => void} draw
 * @returns {(state: T) => void}
 */
export function whenChanged(inputsOf, draw) {
  /** @type {unknown[] | undefined} */
  let last;
  return (state) => {
    const inputs = inputsOf(state);
    if (last?.every((value, index) => value === inputs[index])) return;
    last = inputs;
    draw(state);
  };
}
