// Rewrites a sentence about a time of day, so that it gives the time in the reader's own zone.
import { findAll, setText } from "../dom.js";

export function showLocalTimes() {
  for (const sentence of findAll("[data-local-time]")) {
    const { localTime, wording = "" } = sentence.dataset;
    const { lang } = document.documentElement;
    // Hindi names the part of the day, where English has am and pm.
    const clock = new Intl.DateTimeFormat(lang, {
      hour: "numeric",
      minute: "2-digit",
      hourCycle: "h12",
      dayPeriod: lang === "en" ? undefined : "long",
    });
    setText(sentence, wording.replace("{time}", clock.format(Number(localTime) * 1000)));
  }
}
