// The secret comes after the #, where no server or proxy sees it. The player still has to confirm.
import { find } from "../dom.js";

/** @type {HTMLInputElement} */ (find("#secret")).value = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
