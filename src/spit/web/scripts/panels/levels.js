// The computer's named levels, which the server writes into the page from the lowest up.
import { findAll } from "../dom.js";
import { settings } from "../settings.js";
/** @import { State } from "../game/state.js" */

export const PRESETS = /** @type {HTMLInputElement[]} */ (findAll("[data-preset]")).map(
  (radio) => ({
    name: String(radio.dataset.preset),
    level: Number(radio.value),
    radio,
  }),
);

/**
 * The level of the next game. Auto level's may lie between two whole ones.
 * @param {State} state
 */
export function levelOf({ device }) {
  return settings.level === "auto" ? device.autoLevel : settings.level;
}

/**
 * The named level that is nearest to `level`.
 * @param {number} level
 */
export function presetNear(level) {
  return PRESETS.reduce((best, preset) =>
    Math.abs(preset.level - level) < Math.abs(best.level - level) ? preset : best,
  );
}
