// Feeds the scene from one session, or from both when two players share the screen.
import { drawEmptyScene, drawScene } from "./scene.js";
import { partner, session } from "../game/session.js";
/** @import { Event } from "../protocol.js" */

/** @type {Event[]} */
let undrawn = [];
let isFresh = false;

export function showScene() {
  session.follow(({ events, fresh = false }) => {
    undrawn.push(...events);
    isFresh ||= fresh;
    draw();
  });
  partner.follow(() => session.state && draw());
}

function draw() {
  const [near, far] = [session.state, partner.live];
  if (!near) {
    undrawn = [];
    return drawEmptyScene();
  }
  // Both sockets carry every update. Drawn between the two, a card could lie in two places.
  if (far && session.live && far.update.seq !== near.update.seq) return;
  const { seat, phase } = near;
  const view = far
    ? far.withShownMoves({ ...near.view, sides: [near.view.sides[0], far.update.view.sides[1]] })
    : near.view;
  const playedHere = near.isWatching ? [] : near.isShared ? [0, 1] : [seat];
  /** @type {(owner: number, stack: number) => boolean} */
  const flips = (owner, stack) =>
    playedHere.includes(owner) &&
    ((phase === "race" && !session.turnsByHand) ||
      Boolean((owner === seat ? near : far)?.isTurning(stack)));
  const how = { events: undrawn, fresh: isFresh, flips };
  [undrawn, isFresh] = [[], false];
  drawScene({ view, phase, seat, playedHere }, how);
}
