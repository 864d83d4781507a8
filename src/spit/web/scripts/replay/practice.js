// Trying a position of the replay again, on this device.
import { table } from "../board/places.js";
import { readJson } from "../dom.js";
import { recordFrom } from "../engine/records.js";
import { practiceLink, retryLink } from "../practice-link.js";
import { noteMoment } from "./address.js";
/** @import { Moment } from "./moments.js" */

/**
 * A moment of the coach's becomes a puzzle. From any other position the round is played on.
 * @param {number} seat the one that the player takes
 * @param {number} at
 * @param {Moment} [moment]
 */
export function tryAgain(seat, at, moment) {
  const record = recordFrom(readJson("#record"), at, seat);
  // Coming back then shows this moment, whether the browser kept the page or loads it anew.
  noteMoment(seat, at, { atOnce: true });
  const level = Number(table.dataset.level) || "auto";
  if (!moment) return location.assign(practiceLink({ record, level }));
  // Seat 1 becomes seat 0, and the piles change places with the seats.
  const line = moment.line.map((step) =>
    seat && step.pile !== null ? { ...step, pile: 1 - step.pile } : step,
  );
  location.assign(retryLink({ record, kind: moment.kind, line }));
}
