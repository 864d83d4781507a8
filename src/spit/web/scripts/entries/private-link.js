// Copies a private link's secret into the form that the player confirms. The secret comes after
// the # in the address, where no server or proxy sees it. It stays there, so that it outlasts a
// reload, a change of language, and a move from a chat app to the browser.
import { find } from "../dom.js";
import { address, setAddress } from "../navigation/browser.js";

const field = /** @type {HTMLInputElement} */ (find("#secret"));

function readAddress() {
  field.value = address().hash.slice(1);
}

field.addEventListener("change", () => {
  const secret = field.value.split("#").pop()?.trim() ?? "";
  setAddress(`#${secret}`);
});
addEventListener("hashchange", readAddress);
addEventListener("pageshow", readAddress);
readAddress();
