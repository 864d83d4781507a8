// Waiting for a stranger, on a socket of its own, so that a warm-up game can go on meanwhile.
import { find, onAction, setText } from "../dom.js";
import { settings } from "../settings.js";
import { say } from "../words.js";
import { Socket } from "../game/socket.js";
import { TROUBLES, session } from "../game/session.js";
/** @import { ServerMessage } from "../protocol.js" */

const whole = /** @type {HTMLInputElement} */ (find("#seek-whole"));
/** @type {Socket | null} */
let connection = null;

export function isSeeking() {
  return connection !== null;
}

export function warmUp() {
  session.start({ kind: "warm-up", level: settings.level });
}

export function offerQuickMatch() {
  onAction("quick-match", seek);
  onAction("warm-up", warmUp);
  whole.addEventListener("change", seek);
  for (const action of ["cancel-seeking", "stop-seeking"]) onAction(action, () => stop());
  session.follow(() => {
    document.body.classList.toggle("seeking", isSeeking());
    find(".still-seeking").hidden =
      !isSeeking() || session.state === null || ["paused", "over"].includes(session.state.phase);
  });
}

function seek() {
  connection?.close();
  const lost = () => setText(find("#seek-detail"), say("status.lost"));
  connection = new Socket(
    `/ws/match${whole.checked ? "?whole" : ""}`,
    { type: "sync" },
    hear,
    lost,
  );
  setText(find("#seek-detail"), say("status.connecting"));
  session.leave();
}

/** @param {string | null} [trouble] */
function stop(trouble = null) {
  connection?.close();
  connection = null;
  session.leave(trouble);
}

/** @param {ServerMessage} message */
function hear(message) {
  if (message.type === "seeking") {
    setText(
      find("#seek-detail"),
      message.others ? say("online.others", { count: message.others }) : say("online.nobody"),
    );
  } else if (message.type === "next") {
    stop("connecting");
    session.join({ game: message.game, key: message.key });
  } else if (message.type === "error" && message.code in TROUBLES) {
    stop(message.code === "replaced" ? null : TROUBLES[message.code]);
  }
}
