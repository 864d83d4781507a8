// The computer's levels, and their names.
import { PRESETS } from "../engine/constants.js";
import { settings } from "../settings.js";
/** @import { State } from "../game/state.js" */

/**
 * The level of the next game. Auto level's may lie between two whole ones.
 * @param {State} state
 */
export function levelOf({ device }) {
  return settings.level === "auto" ? device.autoLevel : settings.level;
}

/**
 * The name of the named level that is nearest to `level`.
 * @param {number} level
 */
export function presetNear(level) {
  return Object.entries(PRESETS).reduce((best, preset) =>
    Math.abs(preset[1] - level) < Math.abs(best[1] - level) ? preset : best,
  )[0];
}
