// Handing the player a game that the server does not have.
import { loadGame } from "./storage.js";

/**
 * Saves a game's record as a file, which `spit replay` and "Open a record" can read.
 * @param {string} id
 */
export async function downloadRecord(id) {
  const whole = await loadGame(id);
  if (whole) saveAsFile(`spit-${id}.json`, whole.record);
}

/**
 * @param {string} name
 * @param {object} content
 */
export function saveAsFile(name, content) {
  const file = new Blob([JSON.stringify(content), "\n"], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
}
