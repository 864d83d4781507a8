// The port's half of games.py.
import { createHash } from "node:crypto";

/** What each of a record's actions leads to. A refused one leaves the position as it is. */
export function steps(engine, record) {
  const { opening, actions } = engine.records.readValue(record);
  let position = engine["rules/deal"].deal(opening);
  return actions.map(({ action }) => {
    const after = engine["rules/judge"].apply(position, action);
    if (typeof after === "string") return after;
    position = after;
    return spelt(engine, position);
  });
}

export function digestOfSteps(engine, record) {
  return createHash("sha1").update(steps(engine, record).join("\n")).digest("hex");
}

function spelt(engine, position) {
  const { round, chooser, winner, players, piles } = position;
  const runs = [];
  for (const { stacks, deck, draw } of players) {
    for (const { down, up } of stacks) runs.push(down, up);
    runs.push(deck, draw);
  }
  const cards = [...runs, ...piles].map((run) => run.join("")).join("|");
  const stuck = [0, 1].map((seat) => Number(engine["rules/race"].isStuck(position, seat)));
  const facts = `round ${round} chooser ${chooser ?? "None"} winner ${winner ?? "None"}`;
  return `${facts} stuck ${stuck.join("")} ${cards}`;
}
