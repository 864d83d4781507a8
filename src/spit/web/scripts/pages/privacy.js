// Clears this device when the player clears their data. The server asks for that in a header too,
// but browsers ignore the header over plain HTTP, and a static site has no server.
import { emptyDatabase } from "../device/database.js";
import { tellTabs } from "../device/tabs.js";
import { find } from "../dom.js";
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
  if (site.hasServer) return form.submit();
  form.reset();
  find("#cleared").hidden = false;
  find("#cleared").focus();
});
