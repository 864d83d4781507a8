// Sound and vibration. Every sound is made here, from a few tones and a burst of noise.
import { settings } from "../settings.js";
import { partner, session } from "../game/session.js";

/** @typedef {[hertz: number, startS: number, lengthS: number]} Tone */
/** @typedef {{tones?: Tone[], snap?: number, buzz?: number[]}} Cue `snap` is the pitch of a card's slap */

/** @satisfies {Record<string, Cue>} */
const CUES = {
  mine: { snap: 2600, buzz: [8] },
  theirs: { snap: 1100, tones: [[220, 0, 0.06]] },
  wrong: {
    tones: [
      [140, 0, 0.09],
      [120, 0.1, 0.12],
    ],
    buzz: [30, 40, 30],
  },
  late: {
    tones: [
      [440, 0, 0.06],
      [330, 0.06, 0.1],
    ],
    buzz: [20],
  },
  tick: { tones: [[660, 0, 0.07]] },
  go: { snap: 1800, tones: [[990, 0, 0.14]], buzz: [15] },
  stuck: {
    tones: [
      [392, 0, 0.1],
      [392, 0.15, 0.1],
    ],
    buzz: [15, 80, 15],
  },
  roundWon: {
    tones: [
      [523, 0, 0.1],
      [784, 0.1, 0.2],
    ],
    buzz: [40],
  },
  roundLost: {
    tones: [
      [392, 0, 0.12],
      [311, 0.12, 0.2],
    ],
  },
  won: {
    tones: [
      [523, 0, 0.14],
      [659, 0.13, 0.14],
      [784, 0.26, 0.14],
      [1047, 0.39, 0.5],
      [659, 0.39, 0.5],
    ],
    buzz: [40, 60, 40, 60, 120],
  },
  lost: {
    tones: [
      [392, 0, 0.2],
      [349, 0.2, 0.2],
      [262, 0.4, 0.45],
    ],
  },
};

/** @type {AudioContext | null} */
let audio = null;
/** @type {AudioBuffer | null} */
let noise = null;

export function followWithSound() {
  // Phones let sound start only inside a touch, and stop it again when locked.
  for (const type of ["pointerup", "touchend", "click", "keydown"])
    addEventListener(type, wakeAudio, true);
  partner.follow(({ asked }) => asked && partner.live?.pending.at(-1)?.shown && cue("theirs"));
  session.follow(({ events, asked, entered }) => {
    const state = session.live;
    if (!state) return;
    if (asked && state.pending.at(-1)?.shown) cue("mine");
    if (entered === "over")
      return cue(state.view.winner === state.seat || state.isShared ? "won" : "lost");
    if (entered === "race") cue("go");
    if (entered === "ready" && !state.isBetweenRounds) cue("stuck");
    for (const event of events) {
      if (
        (event.type === "played" || event.type === "moved") &&
        event.seat !== state.seat &&
        !state.isShared
      )
        cue("theirs");
      if (event.type === "finished")
        cue(event.seat === state.seat || state.isShared ? "roundWon" : "roundLost");
    }
  });
}

/** @param {keyof typeof CUES} name */
export function cue(name) {
  const { tones = [], snap, buzz } = /** @type {Cue} */ (CUES[name]);
  if (buzz && settings.vibration && navigator.userActivation?.hasBeenActive !== false)
    navigator.vibrate?.(buzz);
  if (!settings.sound || !audio) return;
  for (const [frequency, start, length] of tones)
    sound(audio, new OscillatorNode(audio, { type: "triangle", frequency }), start, length);
  if (!snap) return;
  noise ??= makeNoise(audio);
  sound(
    audio,
    new AudioBufferSourceNode(audio, { buffer: noise }),
    0,
    0.07,
    new BiquadFilterNode(audio, { type: "bandpass", frequency: snap }),
  );
}

function wakeAudio() {
  if (!settings.sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * @param {AudioContext} context
 * @param {AudioScheduledSourceNode} source
 * @param {number} start
 * @param {number} length
 * @param {AudioNode} [filter]
 */
function sound(context, source, start, length, filter) {
  const at = context.currentTime + start;
  const volume = new GainNode(context, { gain: 0 });
  volume.gain
    .setValueAtTime(0, at)
    .linearRampToValueAtTime(filter ? 0.6 : 0.18, at + 0.004)
    .exponentialRampToValueAtTime(0.001, at + length);
  (filter ? source.connect(filter) : source).connect(volume).connect(context.destination);
  source.start(at);
  source.stop(at + length);
}

/** @param {AudioContext} context */
function makeNoise(context) {
  const buffer = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  return buffer;
}
