// Plays the window's sounds, by the lower-case names of sounds/cues.py.

import { facts, recall, remember } from "./device.js";

/** A sound that cannot start within this long is dropped: it would be about something else. */
const LATE_MS = 700;

class Speaker {
  /** @type {{context: AudioContext, gain: GainNode} | null} */
  #output = null;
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
    if (this.muted) return "The sound is muted.";
    if (this.volume === 0) return "The volume is at zero.";
    if (!(await this.#load("check"))) return "The sounds did not load. Check your connection.";
    this.play("check");
    return "Heard nothing? Turn the volume up, and the silent switch off.";
  }

  /** Loads every sound, one at a time, so as to leave the line to the game. */
  async prepare() {
    for (const name of new Set(["zero", ...facts.sounds])) await this.#load(name);
  }

  /** A browser lets sound start only within a tap, and a call or a lock can stop it again. */
  unlock() {
    const { context } = this.#open();
    if (context.state !== "running") context.resume().catch(() => {});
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

  #setGain() {
    // Squared, for even steps to the ear.
    if (this.#output) this.#output.gain.gain.value = this.muted ? 0 : (this.volume / 100) ** 2;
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
  }
}

export const speaker = new Speaker();

for (const gesture of ["click", "touchend", "keydown"]) {
  addEventListener(gesture, () => speaker.unlock(), { capture: true });
}
