// A time of day in the reader's own zone and language.
import { clock, locale } from "./locale.js";

/**
 * @param {number} at milliseconds since 1970
 * @param {Intl.DateTimeFormatOptions} [more] such as a weekday
 */
export function timeOfDay(at, more) {
  return new Intl.DateTimeFormat(locale, {
    hour: "numeric",
    minute: "2-digit",
    hourCycle: clock === "24" ? "h23" : "h12",
    dayPeriod: clock === "day-parts" ? "long" : undefined,
    ...more,
  }).format(at);
}
