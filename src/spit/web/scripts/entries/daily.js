// The daily deal's page. Where pictures can be shared, its Share button offers one with the text.
import { find, findAll, readJson } from "../dom.js";
import { canSharePictures, sharePictureFrom } from "../share-picture.js";

for (const button of canSharePictures() ? findAll('[data-copy="share"]') : []) {
  /** @param {Event} click */
  const offerPicture = (click) => {
    // clipboard.js would otherwise send the text by itself.
    click.stopImmediatePropagation();
    const picture = { ...readJson("#daily-picture"), text: find("#share").textContent };
    sharePictureFrom(button, picture, button.dataset.done ?? "");
  };
  button.addEventListener("click", offerPicture, { capture: true });
}
