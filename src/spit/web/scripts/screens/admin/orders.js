// The buttons that act at once. Each that can do harm has an opposite, which is offered as Undo.
import { isolated, say } from "../../words.js";
import { renewLists } from "./parts.js";
import { onPress, send, wordsFor } from "./sending.js";
import { tell } from "./toast.js";

/** @type {Record<string, string | undefined>} */
const OPPOSITES = { bar: "unbar", unbar: "bar", done: "reopen" };

export function listenForOrders() {
  onPress("[data-order]", ({ order = "", about = "", name = "" }) => give(order, about, name));
}

/**
 * @param {string} order
 * @param {string} about the path of a player or a report
 * @param {string} name
 * @param {boolean} [isUndoing]
 */
async function give(order, about, name, isUndoing) {
  const reply = await send(`${about}/${order}`);
  // Even with no answer it may have been done, and the lists show whether it was.
  await renewLists();
  if ("code" in reply) return tell(wordsFor(reply.code));
  const opposite = isUndoing ? undefined : OPPOSITES[order];
  const words = say(`admin.did.${order}`, { name: isolated(name) });
  tell(words, opposite ? () => give(opposite, about, name, true) : undefined);
}
