// A time of day in the reader's own zone and language.

/**
 * @param {number} at milliseconds since 1970
 * @param {Intl.DateTimeFormatOptions} [more] such as a weekday
 */
export function timeOfDay(at, more) {
  const { lang } = document.documentElement;
  return new Intl.DateTimeFormat(lang, {
    hour: "numeric",
    minute: "2-digit",
    hourCycle: "h12",
    // Hindi names the part of the day, where English has am and pm.
    dayPeriod: lang === "en" ? undefined : "long",
    ...more,
  }).format(at);
}
