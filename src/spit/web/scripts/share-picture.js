// Sharing as a picture, where the browser can share files. What draws it is fetched only then.
import { shareFrom } from "./clipboard.js";
import { find, make } from "./dom.js";

/**
 * @typedef {object} Picture What a picture shows. It goes to strangers, so it has no typed name.
 * @property {"result" | "daily" | "score"} scene
 * @property {string} text what is sent with it, or in its place
 * @property {string} title
 * @property {string[]} lines the smaller words
 * @property {Portrait[]} people the sharer first
 * @property {string} dare
 * @property {string} address where to play
 * @property {boolean} [isGood] whether it celebrates
 * @property {string} [figure] a time or a score
 * @property {string} [badge]
 * @property {number} [days] the daily deal's streak
 * @property {Partial<Picture>} [named] what changes if the sharer chooses to show names
 */

/**
 * @typedef {object} Portrait
 * @property {string} face the address of its drawing
 * @property {string} name
 * @property {string} [note]
 * @property {boolean} [hasWon]
 * @property {boolean} [isRival]
 */

/** After this long the text is shared instead, while the tap still allows that. */
const ARRIVES_WITHIN_MS = 4000;

/** @type {Promise<typeof import("./entries/picture.js") | null> | null} */
let arrival = null;
let tries = 0;

/**
 * Offers a picture from a button, or else its text as `shareFrom` does.
 * @param {HTMLElement} button
 * @param {Picture} picture
 * @param {string} done the button's words once the text has been copied
 * @returns {Promise<boolean>} whether it worked
 */
export async function sharePictureFrom(button, picture, done) {
  if (canSharePictures()) {
    if (button.hasAttribute("aria-busy")) return true;
    button.setAttribute("aria-busy", "true");
    /** @type {Promise<null>} */
    const overdue = new Promise((settle) => setTimeout(settle, ARRIVES_WITHIN_MS, null));
    arrival ??= fetchSheet();
    const sheet = await Promise.race([arrival, overdue]);
    button.removeAttribute("aria-busy");
    // The player may have gone on meanwhile.
    if (!button.offsetParent) return true;
    sheet?.showPicture(picture, (from, text) => shareFrom(from, text, done));
    if (sheet) return true;
  }
  return shareFrom(button, picture.named?.text ?? picture.text, done);
}

export function canSharePictures() {
  return navigator.canShare?.({ files: [new File(["?"], "spit.png", { type: "image/png" })] });
}

/** @returns {NonNullable<typeof arrival>} */
async function fetchSheet() {
  const { script = "", styles } = find("#picture").dataset;
  const link = Object.assign(make("link", ""), { rel: "stylesheet", href: styles });
  document.head.append(link);
  try {
    await new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
    // A browser remembers an import that failed, so each has an address of its own.
    return await import(`${new URL(script, document.baseURI)}#${tries++}`);
  } catch {
    link.remove();
    return (arrival = null);
  }
}
