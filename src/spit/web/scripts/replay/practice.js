// The buttons that try a position of the replay again, on this device.
import { table } from "../board/places.js";
import { findAll, readJson } from "../dom.js";
import { recordFrom } from "../engine/records.js";
import { practiceLink } from "../practice-link.js";
import { noteMoment } from "./address.js";

/**
 * @param {number} seat the one that the player takes
 * @param {(at: number) => void} stopAt stops the replay at a moment
 */
export function listenToPractice(seat, stopAt) {
  const level = Number(table.dataset.level) || "auto";
  for (const button of /** @type {HTMLButtonElement[]} */ (findAll("[data-try]"))) {
    button.addEventListener("click", () => {
      const at = Number(button.value);
      const record = recordFrom(readJson("#record"), at, seat);
      // Coming back then shows this moment, whether the browser kept the page or loads it anew.
      stopAt(at);
      noteMoment(seat, at, { atOnce: true });
      location.assign(practiceLink({ record, level }));
    });
  }
}
