// Arithmetic that several parts of the engine share.

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
export function clamp(number, least, most) {
  return Math.min(Math.max(number, least), most);
}

/**
 * The nearest whole number. A half goes to the even one, as in Python.
 * @param {number} number
 */
export function round(number) {
  return number % 1 === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);
}
