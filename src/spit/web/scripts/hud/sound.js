// Sound and vibration. There are no sound files: each cue is a few tones and a burst of noise.
import { afterFrame } from "../frames.js";
import { settings } from "../settings.js";
import { wakeVoice } from "../speech/voice.js";
/** @import { Game } from "../session/game.js" */
/** @import { News, State } from "../session/state.js" */

/** @typedef {[hertz: number, startS: number, lengthS: number]} Tone */

/**
 * @typedef {object} Cue
 * @property {Tone[]} [tones]
 * @property {number} [snap] the pitch of a card's slap on the table, in hertz
 * @property {number[]} [buzz] the milliseconds of vibration and of stillness, by turns
 */

/** @satisfies {Record<string, Cue>} */
// prettier-ignore
const CUES = {
  mine: { snap: 2600, buzz: [8] },
  theirs: { snap: 1100, tones: [[220, 0, 0.06]] },
  wrong: { tones: [[140, 0, 0.09], [120, 0.1, 0.12]], buzz: [30, 40, 30] },
  late: { tones: [[440, 0, 0.06], [330, 0.06, 0.1]], buzz: [20] },
  call: { tones: [[784, 0, 0.15], [988, 0.16, 0.15], [1319, 0.32, 0.35]], buzz: [150, 80, 150] },
  tick: { tones: [[660, 0, 0.07]] },
  go: { snap: 1800, tones: [[990, 0, 0.14]], buzz: [15] },
  stuck: { tones: [[392, 0, 0.1], [392, 0.15, 0.1]], buzz: [15, 80, 15] },
  roundWon: { tones: [[523, 0, 0.1], [784, 0.1, 0.2]], buzz: [40] },
  roundLost: { tones: [[392, 0, 0.12], [311, 0.12, 0.2]] },
  won: {
    tones: [
      [523, 0, 0.14], [659, 0.13, 0.14], [784, 0.26, 0.14], [1047, 0.39, 0.5], [659, 0.39, 0.5],
    ],
    buzz: [40, 60, 40, 60, 120],
  },
  lost: { tones: [[392, 0, 0.2], [349, 0.2, 0.2], [262, 0.4, 0.45]] },
};

/** @type {AudioContext | null} */
let audio = null;
/** @type {AudioBuffer | null} */
let noise = null;

/** Whether this device vibrates. Desktops and Firefox have the function, and it does nothing. */
export function canVibrate() {
  const isHandheld = matchMedia("(pointer: coarse)").matches;
  return "vibrate" in navigator && isHandheld && !/Firefox|Windows|CrOS/.test(navigator.userAgent);
}

/** Wakes the audio on any input. Phones let it start only in a touch, and stop it when locked. */
function wakeAudioOnInput() {
  for (const type of ["pointerup", "touchend", "click", "keydown"]) {
    addEventListener(type, wakeAudio, true);
    addEventListener(type, wakeVoice, true);
  }
}

/**
 * Plays the cues for either player's news.
 * @param {State} state
 * @param {News} news
 */
function playCuesFor({ near, roundEnd }, news) {
  const { player, isShown, refused } = news;
  if (refused?.slowed_ms) playCue("wrong");
  if (refused?.code === "lost_race") playCue("late");
  if (isShown) playCue(player === near ? "mine" : "theirs");
  // On a shared screen both sessions hear what the table does, and it should sound only once.
  const here = near.session.live;
  if (!here || near.session.outcome?.called_off) return;
  if (player === near) playTableCues(here, news);
  const isNews = news.counted || (player === near && news.entered);
  if (isNews && here.phase === "over" && !roundEnd?.isCounting) {
    playCue(isPlayedHere(here, here.view.winner) ? "won" : "lost");
  }
}

/**
 * Plays a cue as soon as the frame that goes with it is painted.
 * @param {keyof typeof CUES} name
 */
export function playCue(name) {
  afterFrame(() => perform(CUES[name]));
}

/**
 * Sounds and vibrates, as far as the settings allow.
 * @param {Cue} cue
 */
function perform({ tones = [], snap, buzz }) {
  const mayVibrate = settings.vibration && navigator.userActivation?.hasBeenActive !== false;
  if (buzz && mayVibrate) navigator.vibrate?.(buzz);
  if (!settings.sound || !audio) return;
  for (const [frequency, start, length] of tones) {
    sound(audio, new OscillatorNode(audio, { type: "triangle", frequency }), start, length);
  }
  if (!snap) return;
  noise ??= makeNoise(audio);
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: snap });
  sound(audio, new AudioBufferSourceNode(audio, { buffer: noise }), 0, 0.07, filter);
}

/**
 * @param {Game} game
 * @param {News} news
 */
function playTableCues(game, { events = [], entered }) {
  if (entered === "over") return;
  if (entered === "race") playCue("go");
  if (entered === "ready" && !game.isBetweenRounds) playCue("stuck");
  for (const event of events) {
    const isMove = event.type === "played" || event.type === "moved";
    if (isMove && !isPlayedHere(game, event.seat)) playCue("theirs");
    if (event.type === "finished") {
      playCue(isPlayedHere(game, event.seat) ? "roundWon" : "roundLost");
    }
  }
}

/**
 * @param {Game} game
 * @param {number | null} seat
 */
function isPlayedHere(game, seat) {
  return seat === game.seat || game.traits.shared_screen;
}

export function wakeAudio() {
  if (!settings.sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * Plays a source with a sharp attack and a quick decay.
 * @param {AudioContext} context
 * @param {AudioScheduledSourceNode} source
 * @param {number} start in seconds from now
 * @param {number} length in seconds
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
  const samples = Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1);
  buffer.copyToChannel(samples, 0);
  return buffer;
}

export default { listen: wakeAudioOnInput, respond: playCuesFor };
