// The buttons that try a position of the replay again, on this device.
import { table } from "../board/places.js";
import { findAll, readJson } from "../dom.js";
import { recordFrom } from "../engine/records.js";
import { practiceLink } from "../practice-link.js";

/** @param {number} seat the one that the player takes */
export function listenToPractice(seat) {
  const level = Number(table.dataset.level) || "auto";
  for (const button of /** @type {HTMLButtonElement[]} */ (findAll("[data-try]"))) {
    button.addEventListener("click", () => {
      const record = recordFrom(readJson("#record"), Number(button.value), seat);
      // Coming back to the replay then shows the same moment.
      history.replaceState(null, "", `?seat=${seat}&at=${button.value}`);
      location.assign(practiceLink({ record, level }));
    });
  }
}
