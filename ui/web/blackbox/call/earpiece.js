// Plays the other voice. A plain audio element goes on where a locked phone would stop Web Audio.

import { recall, remember } from "../../kit/device.js";

export class Earpiece {
  /** @type {MediaStreamTrack | null} */
  track = null;

  #element = new Audio();

  /** A phone can pause it for a ringing call, and may let only a tap start it again. */
  constructor() {
    this.#element.onpause = () => this.#resume();
    addEventListener("click", () => this.#resume());
  }

  /** 0 to 100. An iPhone ignores it, and has its own buttons. */
  get volume() {
    return Math.min(Math.max(recall("theirVolume", 100), 0), 100);
  }
  set volume(volume) {
    remember("theirVolume", volume);
    this.#element.volume = (this.volume / 100) ** 2; // Squared, for even steps to the ear.
  }

  /** With no track it falls silent at once. @param {MediaStreamTrack | null} track */
  play(track) {
    this.track = track;
    this.#element.srcObject = track && new MediaStream([track]);
    this.#element.volume = (this.volume / 100) ** 2;
    this.#resume();
  }

  #resume() {
    if (this.track && this.#element.paused) this.#element.play().catch(() => {});
  }
}
