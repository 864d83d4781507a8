// The same drawing as the card macro in templates/parts/draw.html.
import { make, makeSvg } from "../dom.js";

/** @param {string | null} card `null` draws the back. */
export function drawCard(card) {
  const picture = makeSvg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" });
  /** @type {(id: string, more?: Record<string, string>) => void} */
  const use = (id, more) => picture.append(makeSvg("use", { href: `#${id}`, ...more }));
  if (card === null) {
    use("back");
    return make("span", "card back", picture);
  }
  const [rank, suit] = card;
  use("blank");
  use(`rank-${rank}`);
  if (rank !== "X") use(`suit-${suit}`, { transform: "translate(67 11) scale(.25)" });
  if ("JQKX".includes(rank)) use(`court-${rank}`, { class: "figure" });
  else use(`suit-${suit}`, { class: "figure", transform: "translate(30 73) scale(.57)" });
  // For a player across the table, on the piles.
  if (document.body.classList.contains("together")) {
    use("divider", { class: "foot" });
    use(`rank-${rank}`, { class: "foot", transform: "rotate(180 50 70)" });
    if (rank !== "X")
      use(`suit-${suit}`, {
        class: "foot",
        transform: "rotate(180 50 70) translate(67 11) scale(.25)",
      });
  }
  return make("span", `card suit-${suit}`, picture);
}
