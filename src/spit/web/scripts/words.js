// The page's language: the catalogue's messages, and how it writes numbers and times. It mirrors
// spit/language/catalogue.py.
import { readJson } from "./dom.js";

// The language's traits, from its language.toml.
const { lang, dataset } = document.documentElement;
/** The locale for `Intl`. Like the server, it uses the digits 0 to 9 and the common calendar. */
export const locale = `${dataset.locale ?? lang}-u-ca-gregory-nu-latn`;
/** @type {Record<string, string | Record<string, string>>} */
const messages = readJson("#messages");
const plurals = new Intl.PluralRules(locale);
const numbers = new Intl.NumberFormat(locale, { maximumFractionDigits: 2, useGrouping: true });

/**
 * For a bundle that comes after the page, with messages of its own.
 * @param {typeof messages} more
 */
export function addMessages(more) {
  Object.assign(messages, more);
}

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
  return count === 0 && "zeroIsPlural" in dataset ? "other" : plurals.select(count);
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
 * Six digits in two threes, as they are read out.
 * @param {string} code
 */
export function spacedCode(code) {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}

/**
 * A length of time in minutes and seconds, such as "1:05".
 * @param {number} ms
 */
export function clockTime(ms) {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A time of day in the reader's own zone.
 * @param {number} at milliseconds since 1970
 * @param {Intl.DateTimeFormatOptions} [more] such as a weekday
 */
export function timeOfDay(at, more) {
  return new Intl.DateTimeFormat(locale, {
    hour: "numeric",
    minute: "2-digit",
    hourCycle: dataset.clock === "24" ? "h23" : "h12",
    dayPeriod: dataset.clock === "day-parts" ? "long" : undefined,
    ...more,
  }).format(at);
}
