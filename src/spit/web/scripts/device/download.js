// Handing the player a game that the server does not have.
import { loadGame } from "./storage.js";

/**
 * Saves a game's record as a file, which `spit replay` and "Open a record" can read.
 * @param {string} id
 */
export async function downloadRecord(id) {
  const whole = await loadGame(id);
  if (!whole) return;
  const file = new Blob([JSON.stringify(whole.record), "\n"], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `spit-${id}.json`;
  link.click();
}
