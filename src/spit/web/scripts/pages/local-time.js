// Rewrites a sentence about a time of day, so that it gives the time in the reader's own zone.
import { findAll, setText } from "../dom.js";
import { timeOfDay } from "../time-of-day.js";

export function showLocalTimes() {
  for (const sentence of findAll("[data-local-time]")) {
    const { localTime, wording = "" } = sentence.dataset;
    setText(sentence, wording.replace("{time}", timeOfDay(Number(localTime) * 1000)));
  }
}
