// Signing in and out. The link's secret comes after the #, and leaves the address at once.
import { nameZone } from "../../cookies.js";
import { find } from "../../dom.js";
import { address, reload, setAddress } from "../../navigation/browser.js";
import { onSubmit, send, wordsFor } from "./sending.js";
import { tell } from "./toast.js";

export function listenAtDoor() {
  const field = /** @type {HTMLInputElement} */ (find("#link"));
  onSubmit(find("#door"), async () => {
    const reply = await send("sign-in", { secret: field.value });
    if ("code" in reply) return wordsFor(reply.code);
    reload();
  });
  nameZone();
  onSecret((secret) => {
    field.value = secret;
    find("#door button").click();
  });
}

export function listenForSignOut() {
  // The link may be newer than this page, or than this browser's cookie.
  onSecret((secret) => send("sign-in", { secret }));
  find("#sign-out").addEventListener("click", async () => {
    const reply = await send("sign-out");
    if ("code" in reply) tell(wordsFor(reply.code));
    else reload();
  });
  // Back must not bring the page out of the browser's memory after a sign-out.
  addEventListener("pageshow", ({ persisted }) => persisted && reload());
}

/** @param {(secret: string) => void} handler */
function onSecret(handler) {
  function take() {
    const url = address();
    const secret = url.hash.slice(1);
    url.hash = "";
    setAddress(url);
    if (secret) handler(secret);
  }
  addEventListener("hashchange", take);
  take();
}
