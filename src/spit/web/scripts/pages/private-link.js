// Copies a private link's secret into the form that the player confirms. The secret comes after
// the # in the address, where no server or proxy sees it.
import { find } from "../dom.js";

/** @type {HTMLInputElement} */ (find("#secret")).value = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
