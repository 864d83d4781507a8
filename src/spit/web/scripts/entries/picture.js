// The sheet that shows a picture before it is shared. share-picture.js fetches it at the first
// press of Share. Safari shares only within a tap, so the file is ready before its button is.
import { find, setAttribute, setText } from "../dom.js";
import { guard } from "../guard.js";
import { drawPicture, drawingsFor } from "../screens/picture/scenes.js";
/** @import { Picture } from "../share-picture.js" */

const sheet = /** @type {HTMLDialogElement} */ (find("#picture"));
const canvas = /** @type {HTMLCanvasElement} */ (find("canvas", sheet));
const withNames = /** @type {HTMLInputElement} */ (find("input", sheet));
const pictureButton = find('[data-action="share-picture"]');
const textButton = find('[data-action="share-text"]');
const failure = find("#picture-failure");
/** @type {ReturnType<typeof remembered<boolean>>} */

/** @type {Picture} */
let offered;
/**
 * It as the player has chosen to have it.
 * @type {Picture}
 */
let shown;
/**
 * Its file, unless that is still being made.
 * @type {File | null}
 */
let file = null;
let isSharing = false;

/**
 * @param {Picture} picture
 * @param {(button: HTMLElement, text: string) => unknown} shareText the page's own way to do that
 */
export async function showPicture(picture, shareText) {
  offered = picture;
  textButton.onclick = () => shareText(textButton, shown.text);
  withNames.checked = false;
  find("label", sheet).hidden = !picture.named;
  setText(failure, "");
  canvas.getContext("2d")?.clearRect(0, 0, canvas.width, canvas.height);
  sheet.showModal();
  guard(sheet);
  await draw();
}

async function draw() {
  const picture = (shown = { ...offered, ...(withNames.checked && offered.named) });
  setFile(null);
  const drawings = await drawingsFor(picture);
  if (picture !== shown) return;
  drawPicture(canvas, picture, drawings);
  const { title, figure, lines, badge, people } = picture;
  const words = [title, figure, ...lines, badge, ...people.map(({ name }) => name)];
  setAttribute(canvas, "aria-label", words.filter(Boolean).join(". "));
  canvas.toBlob((blob) => {
    if (picture !== shown) return;
    if (blob) setFile(new File([blob], "spit.png", { type: blob.type }));
    else reportFailure();
  });
}

/** @param {File | null} made */
function setFile(made) {
  file = made;
  setAttribute(pictureButton, "aria-busy", made ? null : "true");
}

function reportFailure() {
  setText(failure, failure.dataset.text ?? "");
}

pictureButton.addEventListener("click", async () => {
  if (!file || isSharing) return;
  isSharing = true;
  try {
    await navigator.share({ files: [file], text: shown.text });
    sheet.close();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) reportFailure();
  }
  isSharing = false;
});
withNames.addEventListener("change", draw);
sheet.addEventListener("click", ({ target }) => {
  if (target === sheet && !sheet.matches(".arriving")) sheet.close();
});
