// Keeping what the server has dated in step with the player's own day.
import { namedZone, nameZone } from "./cookies.js";

/** Timers stand still while a device sleeps, so the clock is read this often. */
const LOOK_EVERY_MS = 60_000;

let watching = new AbortController();

/**
 * Calls `renew` if the server wrote this page for another zone, or once the page's day has ended.
 * @param {() => void} renew
 */
export function followTheDay(renew) {
  const { zone, dayEndsIn } = document.documentElement.dataset;
  if (zone === undefined) return;
  if (nameZone() && namedZone() !== zone) renew();
  else if (dayEndsIn) whenDayEnds(Number(dayEndsIn), renew);
}

/**
 * Waits for the day's end, in place of any earlier wait. A hidden page waits until it is shown.
 * @param {number} ms how long is left by the server's clock, since the device's may be wrong
 * @param {() => void} callback
 */
export function whenDayEnds(ms, callback) {
  watching.abort();
  const { signal } = (watching = new AbortController());
  const end = Date.now() + ms;
  let timer = 0;
  function look() {
    clearTimeout(timer);
    if (signal.aborted || document.hidden) return;
    if (Date.now() < end) timer = setTimeout(look, Math.min(end - Date.now(), LOOK_EVERY_MS));
    else {
      watching.abort();
      callback();
    }
  }
  document.addEventListener("visibilitychange", look, { signal });
  look();
}
