// Plays the window's sounds, by the lower-case names of sounds/cues.py.

import { recall, remember } from "./device.js";
import { facts, words } from "./facts.js";

/** A sound that cannot start within this long is dropped: it would be about something else. */
const LATE_MS = 700;
/** An output whose clock has stood still for this long is playing nothing. */
const FROZEN_MS = 700;
/** Of the gain, while somebody is speaking. */
const DUCKED = 0.35;
const FADE_S = 0.04;
const HEARD_NOTHING = "Heard nothing? Turn the volume up, and the silent switch off.";
const STOPPED =
  "This device has stopped the page's sound, as a call can, so the volume is not the cause. " +
  "Try again, or reload: your seat is kept.";

class Speaker {
  /** @type {{context: AudioContext, gain: GainNode} | null} */
  #output = null;
  #ducked = false;
  /** @type {Map<string, Promise<AudioBuffer | null>>} */
  #buffers = new Map();
  /** @type {Set<{name: string, source?: AudioBufferSourceNode, looping: boolean}>} */
  #voices = new Set();

  /** 0 to 100. */
  get volume() {
    return Math.min(Math.max(recall("volume", 60), 0), 100);
  }
  set volume(volume) {
    remember("volume", volume);
    this.#setGain();
  }

  get muted() {
    return recall("muted", /** @type {boolean} */ (false));
  }
  set muted(muted) {
    remember("muted", muted);
    this.#setGain();
  }

  /** Makes way for speech. @param {boolean} ducked */
  duck(ducked) {
    if (ducked === this.#ducked) return;
    this.#ducked = ducked;
    this.#output?.gain.gain.setTargetAtTime(this.#gain, 0, FADE_S);
  }

  /** True where sound is wanted, and the browser will allow none until the page is touched. */
  get locked() {
    const touched = navigator.userActivation?.hasBeenActive;
    return !this.muted && !touched && this.#open().context.state !== "running";
  }

  /** @param {string} name */
  play(name) {
    return this.#start(name, false);
  }

  /** Does nothing if it is looping already. @param {string} name */
  loop(name) {
    const looping = [...this.#voices].some((voice) => voice.name === name && voice.looping);
    if (!looping) this.#start(name, true);
  }

  /** @param {string} name */
  stop(name) {
    for (const voice of this.#voices) {
      if (voice.name === name && this.#voices.delete(voice)) voice.source?.stop();
    }
  }

  stopAll() {
    for (const voice of this.#voices) this.stop(voice.name);
  }

  /** Plays the test sound, and gives a sentence on what to do if it was not heard. */
  async check() {
    if (this.muted) return words.sounds.MUTED;
    if (this.volume === 0) return words.sounds.SILENT;
    if (!(await this.#load("check"))) return "The sounds did not load. Check your connection.";
    this.play("check");
    if (await this.#flows()) return HEARD_NOTHING;
    this.#reopen();
    this.play("check");
    return (await this.#flows()) ? `The sound had stopped, and is back. ${HEARD_NOTHING}` : STOPPED;
  }

  /** Loads every sound, one at a time, so as to leave the line to the game. */
  async prepare() {
    for (const name of new Set(["zero", ...facts.sounds])) await this.#load(name);
  }

  /** A browser lets sound start only within a tap, and a call or a lock can stop it again. */
  unlock() {
    // After a call, an iPhone's context can stay interrupted however it is asked to resume.
    if (/interrupted|closed/.test(this.#open().context.state)) this.#reopen();
    const { context } = this.#open();
    if (context.state !== "running") context.resume().catch(() => {});
    this.#watch();
  }

  /** After a call, a context can also say that it is running, and play nothing. */
  async #watch() {
    const { context } = this.#open();
    const wasRunning = context.state === "running";
    const frozen = !(await this.#flows()) && wasRunning && context.state === "running";
    if (frozen && !document.hidden && context === this.#output?.context) this.#reopen();
  }

  /** Whether the output's clock is moving. */
  async #flows() {
    const { context } = this.#open();
    const [before, until] = [context.currentTime, performance.now() + FROZEN_MS];
    while (context.currentTime === before && performance.now() < until) {
      await new Promise((resume) => setTimeout(resume, FROZEN_MS / 10));
    }
    return context.currentTime !== before;
  }

  /** Gives up the output for a new one, on which the loops go on. */
  #reopen() {
    const loops = [...this.#voices].filter((voice) => voice.looping);
    this.stopAll();
    this.#output?.context.close().catch(() => {});
    this.#output = null;
    for (const { name } of loops) this.loop(name);
  }

  #open() {
    if (!this.#output) {
      const context = new AudioContext();
      this.#output = { context, gain: context.createGain() };
      this.#output.gain.connect(context.destination);
      this.#setGain();
    }
    return this.#output;
  }

  /** The volume is squared, so that its steps sound even. */
  get #gain() {
    return this.muted ? 0 : (this.volume / 100) ** 2 * (this.#ducked ? DUCKED : 1);
  }

  #setGain() {
    if (this.#output) this.#output.gain.gain.value = this.#gain;
  }

  /** @param {string} name */
  #load(name) {
    const buffer =
      this.#buffers.get(name) ??
      fetch(new URL(`../sounds/${name}.wav`, import.meta.url))
        .then((response) => response.arrayBuffer())
        .then((bytes) => new OfflineAudioContext(1, 1, 44_100).decodeAudioData(bytes))
        .catch(() => {
          this.#buffers.delete(name); // To be tried again when it is next wanted.
          return null;
        });
    this.#buffers.set(name, buffer);
    return buffer;
  }

  /** @param {string} name @param {boolean} looping */
  async #start(name, looping) {
    /** @type {{name: string, source?: AudioBufferSourceNode, looping: boolean}} */
    const voice = { name, looping };
    const asked = performance.now();
    this.#voices.add(voice);
    const buffer = await this.#load(name);
    const { context, gain } = this.#open();
    if (context.state !== "running") await context.resume().catch(() => {});
    const late = !looping && performance.now() - asked > LATE_MS;
    if (!buffer || late || !this.#voices.has(voice)) {
      this.#voices.delete(voice);
      return;
    }
    voice.source = new AudioBufferSourceNode(context, { buffer, loop: looping });
    voice.source.onended = () => this.#voices.delete(voice);
    voice.source.connect(gain);
    voice.source.start();
    this.#watch();
  }
}

export const speaker = new Speaker();

for (const gesture of ["click", "touchend", "keydown"]) {
  addEventListener(gesture, () => speaker.unlock(), { capture: true });
}
