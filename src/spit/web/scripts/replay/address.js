// Keeps the moment that is showing in the page's address, so that a reload, the Back button and the
// other language all return to it.
import { findAll } from "../dom.js";

/** Browsers refuse an address that changes too often, as it would under a dragged slider. */
const SETTLES_MS = 400;
/** A moment that the page was asked to list, as a habit's example is. */
const asked = new URLSearchParams(location.search).get("moment");
let timer = 0;

/**
 * @param {number} seat
 * @param {number} at
 * @param {{atOnce?: boolean}} [options]
 */
export function noteMoment(seat, at, { atOnce = false } = {}) {
  const query = `?seat=${seat}&at=${at}${asked ? `&moment=${encodeURIComponent(asked)}` : ""}`;
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll(".languages a"))) {
    link.search = `${query}&lang=${link.hreflang}`;
  }
  const replace = () => history.replaceState(null, "", query);
  clearTimeout(timer);
  if (atOnce) replace();
  else timer = setTimeout(replace, SETTLES_MS);
}
