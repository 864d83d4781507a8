// The time and chance of the tables on the device, in the test's hands. See device/world.js.
window.device = {
  now: 0,
  seed: 1,
  timers: new Set(),
  /** A position that the next game starts from, in place of a shuffled pack. */
  nextStart: /ladder=/.test(location.search) ? JSON.parse(sessionStorage.rungStart ?? null) : null,
  /** The table that opened last. */
  room: null,
  /** The messages of a seat that are kept from its table, while this is set. */
  held: null,
  /** How many of the storage's transactions are under way. */
  transactions: 0,

  async advance(ms) {
    const end = this.now + ms;
    for (;;) {
      const [next] = [...this.timers].sort((a, b) => a.when - b.when);
      if (!next || next.when > end) break;
      this.timers.delete(next);
      this.now = Math.max(this.now, next.when);
      next.callback();
      await this.settled();
    }
    this.now = end;
  },

  /** Waits until the messages on their way have arrived. A test may have stopped the timers. */
  settled() {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(null);
    return new Promise((done) => (port1.onmessage = done));
  },

  /** Waits until what the page has begun to save is saved. */
  async saved() {
    do await this.settled();
    while (this.transactions > 0);
  },
};

IDBDatabase.prototype.transaction = new Proxy(IDBDatabase.prototype.transaction, {
  apply(...call) {
    const transaction = Reflect.apply(...call);
    window.device.transactions++;
    for (const end of ["complete", "abort"]) {
      transaction.addEventListener(end, () => window.device.transactions--);
    }
    return transaction;
  },
});

window.spitWorld = {
  now: () => window.device.now,
  callAt(when, callback) {
    const timer = { when, callback };
    window.device.timers.add(timer);
    return () => window.device.timers.delete(timer);
  },
  random() {
    window.device.seed = (window.device.seed * 48271) % 2147483647;
    return window.device.seed / 2147483647;
  },
  deal(shuffled) {
    const start = window.device.nextStart;
    window.device.nextStart = null;
    const { format, rules, seed } = shuffled;
    return start ? { format, rules, ...(seed && { seed }), start, actions: [] } : shuffled;
  },
  post(deliver, seat, message) {
    const { held } = window.device;
    const isFromSeat = message && !["welcome", "update", "refused", "error"].includes(message.type);
    if (isFromSeat && held?.seat === seat) held.messages.push(deliver);
    else queueMicrotask(deliver);
  },
  observe(room) {
    window.device.room = room;
    window.device.socketsBefore = window.sockets?.length;
  },
};
