// The port's half of sittings.py.

/** Makes the same calls on the port's room, with the same chance. */
export function sitting(engine, { record, setup, paused, chance, calls }) {
  let draws = 0;
  // Once the two engines have parted, the port may draw more than the Python did.
  const random = () => chance[draws++] ?? 0.5;
  const game = new engine["table/game"].Game(frozen(record), frozen(setup));
  const table = new engine["table/table"].Table(game, { paused });
  const room = new engine["table/room"].Room(table, random, 0);
  const outcomes = calls.map(([now, name, ...args]) => {
    if (name !== "advance") (name === "receive" ? room : table)[name](...frozen(args), now);
    const sent = frozen(room.advance(now));
    return { sent, wakeup: room.nextWakeup, was_relaxed: room.wasRelaxed };
  });
  const devices = table.seats.map((seat) => seat.inputKind);
  return { calls: outcomes, record: game.record, devices, draws };
}

/** Every object that the computer's bot is handed in a sitting. */
export function handedToTheBot(engine, question) {
  const { prototype } = engine["bots/bot"].Bot;
  const methods = Object.getOwnPropertyDescriptors(prototype);
  const handed = new Set();
  for (const [name, { value }] of Object.entries(methods)) {
    prototype[name] = function (...args) {
      for (const each of args) if (typeof each !== "number") handed.add(each);
      return value.apply(this, args);
    };
  }
  sitting(engine, question);
  Object.defineProperties(prototype, methods);
  return [...handed];
}

/** Freezes all of a value, so that the engine throws if it ever changes it. */
function frozen(value) {
  if (!Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}
