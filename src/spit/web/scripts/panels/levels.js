// The computer's named levels, which the server writes into the start panel from the lowest up.
import { findAll } from "../dom.js";

export const PRESETS = /** @type {HTMLInputElement[]} */ (findAll("[data-preset]")).map(
  (radio) => ({
    name: String(radio.dataset.preset),
    level: Number(radio.value),
    radio,
  }),
);
export const LOWEST = PRESETS[0].level;
export const HIGHEST = PRESETS[PRESETS.length - 1].level;

/**
 * The named level that is nearest to `level`.
 * @param {number} level
 */
export function presetNear(level) {
  return PRESETS.reduce((best, preset) =>
    Math.abs(preset.level - level) < Math.abs(best.level - level) ? preset : best,
  );
}
