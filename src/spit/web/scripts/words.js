// Our messages in the page's language. Mirrors spit/server/languages.py.
import { find } from "./dom.js";

const language = document.documentElement.lang;
/** @type {Record<string, string | Record<string, string>>} */
const messages = JSON.parse(find("#messages").textContent ?? "");
const plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(language, { maximumFractionDigits: 2 });

/**
 * A message with plural forms picks one by `count`.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const message = messages[key];
  if (message === undefined) throw new Error(`no message ${key}`);
  const text =
    typeof message === "string"
      ? message
      : (message[plurals.select(Number(values.count))] ?? message.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => written(values[name]));
}

/** @param {string | number} value */
export function written(value) {
  return typeof value === "number" ? numbers.format(value) : value;
}

/** @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
