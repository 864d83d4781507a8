// Time, chance and the network for the simulated browsers. All three belong to run.py.

export const outside = {
  now: 0,
  /** What the browsers have asked of the network since run.py last heard from them. */
  effects: [],
  timers: new Map(),
  listeners: new Map(),
  lastId: 0,
  seed: 0,

  reset(seed) {
    Object.assign(this, { effects: [], timers: new Map(), listeners: new Map(), seed });
  },

  /** From 0 up to 1, by a multiplicative generator. */
  random() {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed / 2147483647;
  },

  after(ms, callback) {
    this.timers.set(++this.lastId, { at: this.now + Math.max(ms || 0, 1), callback });
    return this.lastId;
  },

  /** The id of the timer that is due first, and that timer. */
  get nextTimer() {
    let next;
    for (const each of this.timers) if (!next || each[1].at < next[1].at) next = each;
    return next;
  },

  /** Opens a connection, and gives its id. */
  open(listener, kind, ...details) {
    this.listeners.set(++this.lastId, listener);
    this.effects.push([kind, this.lastId, ...details]);
    return this.lastId;
  },

  close(id) {
    if (this.listeners.delete(id)) this.effects.push(["close", id]);
  },
};
