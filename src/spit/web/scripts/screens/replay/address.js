// The replay's address. It keeps the moment that is showing, so that a reload, the Back button and
// the other language all return to it, and it is left for a position that is tried again.
import { readJson } from "../../dom.js";
import { recordFrom } from "../../engine/records.js";
import { address, setAddress, visit } from "../../navigation/browser.js";
import { practiceLink, retryLink } from "../../navigation/positions.js";
/** @import { CoachMoment } from "../../protocol.js" */

/** Browsers refuse an address that changes too often, as it would under a dragged slider. */
const SETTLES_MS = 400;
/** A moment that the page was asked to list, as a habit's example is. */
const asked = address().searchParams.get("moment");
let timer = 0;

/**
 * @param {number} seat
 * @param {number} at
 * @param {{atOnce?: boolean}} [options]
 */
export function noteMoment(seat, at, { atOnce = false } = {}) {
  const query = `?seat=${seat}&at=${at}${asked ? `&moment=${encodeURIComponent(asked)}` : ""}`;
  const replace = () => setAddress(query);
  clearTimeout(timer);
  if (atOnce) replace();
  else timer = setTimeout(replace, SETTLES_MS);
}

/**
 * A moment of the coach's becomes a puzzle. From any other position the round is played on.
 * @param {number} seat the one that the player takes
 * @param {number} at
 * @param {number | "auto"} level the computer's
 * @param {CoachMoment} [moment]
 */
export function tryAgain(seat, at, level, moment) {
  const record = recordFrom(readJson("#record"), at, seat);
  // Coming back then shows this moment, whether the browser kept the page or loads it anew.
  noteMoment(seat, at, { atOnce: true });
  if (!moment) return visit(practiceLink({ record, level }));
  // Seat 1 becomes seat 0, and the piles change places with the seats.
  const line = moment.line.map((step) =>
    seat && step.pile !== null ? { ...step, pile: 1 - step.pile } : step,
  );
  visit(retryLink({ record, kind: moment.kind, line }));
}
