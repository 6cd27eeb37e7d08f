// The pilot's camera. It captures only while it is both allowed and wanted.

import { recall, remember } from "../../kit/device.js";

/** A damaged cockpit camera needs no more, and so little costs the repair panel nothing. */
const SMALL = { facingMode: "user", width: 320, height: 240, frameRate: 15 };

export class PilotCamera {
  /** @type {MediaStreamTrack | null} */
  track = null;

  #changed;
  #key = "";
  #wanted = false;
  #failed = false;
  #asking = false;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @returns {NonNullable<import("wire/script").LineEnd["camera"]>} */
  get state() {
    if (!this.#allowed) return "covered";
    if (this.#failed) return "failed";
    return this.track ? "on" : "allowed";
  }

  get #allowed() {
    return recall("camera", "") === this.#key;
  }

  /**
   * @param {string} game Names this game at this table. Consent is for that one, across reloads.
   * @param {boolean} wanted
   */
  follow(game, wanted) {
    [this.#key, this.#wanted] = [game, wanted];
    this.#settle();
  }

  /** @param {boolean} allowed */
  allow(allowed) {
    remember("camera", allowed ? this.#key : "");
    this.#report(false);
  }

  #settle() {
    const due = this.#wanted && this.#allowed && !this.#failed;
    if (due && !this.track && !this.#asking) this.#start();
    if (!due && this.track) {
      this.track.stop();
      this.track = null;
      this.#changed();
    }
  }

  /** It is asked for by itself, so that a missing camera does not take the microphone with it. */
  async #start() {
    this.#asking = true;
    const stream = await navigator.mediaDevices.getUserMedia({ video: SMALL }).catch(() => null);
    this.#asking = false;
    this.track = stream?.getVideoTracks()[0] ?? null;
    this.track?.addEventListener("ended", () => this.#report(true));
    this.#report(!this.track); // This also stops it, if it was covered while the browser asked.
  }

  /** @param {boolean} failed */
  #report(failed) {
    this.#failed = failed;
    this.#settle();
    this.#changed();
  }
}
