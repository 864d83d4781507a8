// Clears this device when the player clears their data. The server asks for that in a header too,
// but browsers ignore the header over plain HTTP, and a static site has no server.
import { emptyDatabase } from "../device/database.js";
import { tellTabs } from "../device/tabs.js";
import { find, findAll } from "../dom.js";
import { ask } from "../http.js";
import { forgetSettings } from "../settings.js";
import { site } from "../site.js";

const form = /** @type {HTMLFormElement} */ (find("#clear"));

const address = new URL(location.href);
for (const name of ["cleared", "lang"]) address.searchParams.delete(name);
history.replaceState(null, "", address);

// The device goes first, so that no tab sends a game to the server after it has been cleared.
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  tellTabs({ type: "cleared" });
  forgetSettings();
  await emptyDatabase();
  const isCleared = !site.hasServer || "answer" in (await ask("/api/clear", { method: "POST" }));
  // The language's cookie has gone too, and a reload must not change the page's language.
  if (site.hasServer) history.replaceState(null, "", `?in=${document.documentElement.lang}`);
  for (const link of findAll("#export")) link.hidden = isCleared;
  find("#cleared").hidden = !isCleared;
  find("#half-cleared").hidden = isCleared;
  find(isCleared ? "#cleared" : "#half-cleared").focus();
  form.reset();
});
