// What the address asks for when the page opens.
import { changeSettings } from "../settings.js";
import { offerSeat } from "../panels/invitation.js";
import { table } from "../board/places.js";
import { session } from "../game/session.js";
import { playComputer } from "../panels/home.js";

export function arrive() {
  const query = new URLSearchParams(location.search);
  const { game, code, watch } = table.dataset;
  const [kind, practice] = [
    ["tutorial", "daily"].find((name) => query.has(name)),
    query.get("table"),
  ];
  const wantsSpeed = query.has("speed") && !game;
  if (wantsSpeed) changeSettings({ rules: "speed" });
  if (kind) session.start({ kind });
  else if (wantsSpeed) playComputer();
  else if (code) offerSeat(code);
  else if (watch) session.join({ game: watch, key: null, watch: true });
  else if (practice) session.join({ game: practice, key: location.hash.slice(1) || null });
  else if (game) session.join({ game, key: null });
  else session.leave();

  // Once the address has done its job, a reload should return to the game and not repeat it.
  session.follow(({ fresh }) => {
    const stillNeeded = session.ticket?.watch || session.ticket?.game === practice;
    const hasLeft = !session.state && !session.trouble;
    if (((fresh && !stillNeeded) || hasLeft) && (kind || wantsSpeed || code || watch || practice))
      history.replaceState(null, "", "/");
  });
}
