// What home says of an invitation or a search that goes on, with ways to see it and to stop it.
import { find, onAction, setAttribute, setText } from "../../dom.js";
import { followTheServer, navigate } from "../../navigation/journey.js";
import { sendCommand } from "../../session/pending-commands.js";
import { placeOf } from "../../session/queries.js";
import { isolated, say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

const row = find("#waiting");
const stop = find('[data-action="stop-waiting"]');

/** @param {State} state */
function listen(state) {
  onAction("show-waiting", () => navigate(state, "call"));
  onAction("stop-waiting", () => {
    const place = placeOf(state.device);
    if (place) sendCommand(place.name === "seeking" ? "stop" : "leave", place.id);
    followTheServer(state);
    state.changed();
  });
}

/** @param {State} state */
function draw({ device, near }) {
  if (near.session.game) return;
  const name = placeOf(device)?.name ?? "free";
  row.hidden = name === "free" || name === "result";
  find("#start-panel").classList.toggle("has-wait", !row.hidden);
  if (row.hidden) return;
  const friend = device.friends.find(({ id }) => id === placeOf(device)?.called);
  const calling = friend && say("calling.ringing", { name: isolated(friend.name) });
  setText(find("b", row), calling ?? say(`waiting.${name}`));
  setText(find("small", row), say(`waiting.${name}.text`));
  setAttribute(find("use", row), "href", name === "seeking" ? "#icon-match" : "#icon-friend");
  // Once someone has come, the way out is the table's, which asks first.
  stop.hidden = name === "table";
  setText(stop, say(name === "seeking" ? "waiting.stop" : "waiting.cancel"));
}

export default { listen, draw };
