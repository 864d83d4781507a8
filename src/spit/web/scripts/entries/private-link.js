// Copies a private link's secret into the form that the player confirms. The secret comes after
// the # in the address, where no server or proxy sees it. It stays there, so that it outlasts a
// reload, a change of language, and a move from a chat app to the browser.
import { find, findAll } from "../dom.js";

const field = /** @type {HTMLInputElement} */ (find("#secret"));
const languages = /** @type {HTMLAnchorElement[]} */ (findAll(".languages a"));

function readAddress() {
  field.value = location.hash.slice(1);
  for (const link of languages) link.hash = location.hash;
}

field.addEventListener("change", () => {
  const secret = field.value.split("#").pop()?.trim() ?? "";
  history.replaceState(null, "", `#${secret}`);
  for (const link of languages) link.hash = secret;
});
addEventListener("hashchange", readAddress);
addEventListener("pageshow", readAddress);
readAddress();
