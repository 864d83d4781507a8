// What the Python takes from its `random` module, made from one source of chance.

/** @typedef {() => number} Random Gives a number from 0 up to, but not including, 1. */

/**
 * @template T
 * @param {T[]} items
 * @param {Random} random
 */
export function choice(items, random) {
  return items[Math.floor(random() * items.length)];
}

/**
 * The items in a random order.
 * @template T
 * @param {T[]} items
 * @param {Random} random
 */
export function mixed(items, random) {
  const left = [...items];
  return items.map(() => left.splice(Math.floor(random() * left.length), 1)[0]);
}

/**
 * A draw from a normal distribution, by the Box-Muller transform.
 * @param {number} mean
 * @param {number} spread
 * @param {Random} random
 */
export function gauss(mean, spread, random) {
  const angle = 2 * Math.PI * random();
  return mean + spread * Math.cos(angle) * Math.sqrt(-2 * Math.log(1 - random()));
}

/**
 * A source of chance that follows from one number, so that a worker can be handed it.
 * @param {number} seed from 0 up to 1
 * @returns {Random}
 */
export function seeded(seed) {
  let state = Math.floor(seed * 2 ** 32);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
