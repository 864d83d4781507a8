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
