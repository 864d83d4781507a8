// Keeps the screen from locking, and tells a waiting player when it cannot. Safari gives a page its
// first lock only during a tap, and there is none over plain HTTP or before iOS 16.4.
import { findAll } from "../dom.js";
/** @import { State } from "../session/state.js" */

const notes = findAll(".wake-note");
let isWanted = false;
/**
 * The lock that is held or has been asked for.
 * @type {Promise<WakeLockSentinel | null> | null}
 */
let lock = null;

for (const type of ["pointerup", "click", "keydown"]) {
  addEventListener(type, () => isWanted && !lock && request("cannot"), true);
}

/**
 * Keeps the screen on while the player waits for someone, plays or watches.
 * @param {State} state
 * @param {boolean} [isWaiting] for a wait that the state does not know of
 */
export function keepAwake({ search, near: { session } }, isWaiting = false) {
  const { game } = session;
  const isOn = game && game.phase !== "over";
  const isAtPlay = isOn && (game.phase !== "paused" || game.traits.between_people);
  const isInUse = Boolean(isWaiting || search || isAtPlay || session.offerUntil > Date.now());
  const wasWanted = isWanted;
  isWanted = isInUse && !document.hidden;
  if (isWanted === wasWanted) return;
  if (isWanted) return request("tap");
  lock?.then((held) => held?.release());
  lock = null;
  tell(null);
}

/** @param {"tap" | "cannot"} ifRefused */
async function request(ifRefused) {
  if (!navigator.wakeLock) return tell("cannot");
  const asked = (lock = navigator.wakeLock.request("screen").catch(() => null));
  /** @param {typeof ifRefused} note */
  const lose = (note) => {
    if (lock !== asked) return;
    lock = null;
    tell(note);
  };
  const held = await asked;
  if (!held) return lose(ifRefused);
  tell(null);
  // The system may take it back, as when the battery runs low.
  held.onrelease = () => lose("tap");
}

/** @param {"tap" | "cannot" | null} note */
function tell(note) {
  for (const each of notes) each.hidden = each.dataset.note !== note;
}

/** @param {State} state */
function respond(state) {
  keepAwake(state, !state.near.session.game && state.device.overview?.awaits_call);
}

export default { respond };
