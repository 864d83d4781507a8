// Clears this device when the player clears their data. The server asks for that in a header too,
// but browsers ignore the header over plain HTTP, and a static site has no server.
import { emptyDatabase } from "../device/database.js";
import { tellTabs } from "../device/tabs.js";
import { find, findAll } from "../dom.js";
import { ask } from "../http.js";
import { forgetSettings } from "../settings.js";
import { site } from "../site.js";

const form = /** @type {HTMLFormElement} */ (find("#clear"));

history.replaceState(null, "", location.pathname);

// The device goes first, so that no tab sends a game to the server after it has been cleared.
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  tellTabs({ type: "cleared" });
  forgetSettings();
  await emptyDatabase();
  const isCleared = !site.hasServer || "answer" in (await ask("/api/clear", { method: "POST" }));
  for (const link of findAll("#export")) link.hidden = isCleared;
  find("#cleared").hidden = !isCleared;
  find("#half-cleared").hidden = isCleared;
  find(isCleared ? "#cleared" : "#half-cleared").focus();
  form.reset();
});
