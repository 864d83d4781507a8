// The catalogue's messages in the page's language. It mirrors spit/language/catalogue.py.
import { readJson } from "./dom.js";
import { locale, zeroIsPlural } from "./locale.js";

/** @type {Record<string, string | Record<string, string>>} */
const messages = readJson("#messages");
const plurals = new Intl.PluralRules(locale);
const numbers = new Intl.NumberFormat(locale, { maximumFractionDigits: 2, useGrouping: true });

/**
 * The message for `key`, with its blanks filled in. One with plural forms picks by `count`.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const message = messages[key];
  if (message === undefined) throw new Error(`no message ${key}`);
  const text =
    typeof message === "string"
      ? message
      : (message[formFor(Number(values.count))] ?? message.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => written(values[name]));
}

/** @param {number} count */
function formFor(count) {
  return count === 0 && zeroIsPlural ? "other" : plurals.select(count);
}

/**
 * A number as the page's language writes it. A string stays as it is.
 * @param {string | number} value
 */
export function written(value) {
  return typeof value === "number" ? numbers.format(value) : value;
}

/**
 * Keeps a right-to-left name from turning the sentence around it.
 * @param {string} name
 */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}

/**
 * A length of time in minutes and seconds, such as "1:05".
 * @param {number} ms
 */
export function clockTime(ms) {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
