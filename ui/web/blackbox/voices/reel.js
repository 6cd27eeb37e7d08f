// Records one voice, in stretches. It is not mixed, since a locked phone can stop Web Audio.

import { newToken } from "../../client/invite.js";
import { toBase64 } from "../../kit/files.js";

/** @import {Piece} from "wire/keepsake" */
/**
 * @typedef {object} Wanted
 * @property {MediaStreamTrack} track
 * @property {Pick<Piece, "tape" | "seat" | "run">} label
 * @property {number} since The instant at which the run began.
 */

const BITS_A_SECOND = 24_000;
/** About as much as a crash can lose. */
const PIECE_MS = 1000;
/** Each stretch is dated afresh, so no drift builds up, and is small enough for a phone to decode. */
const STRETCH_MS = 60_000;
/** The first that this browser can make. The window and other browsers can read each of them. */
const TYPES = ["audio/webm;codecs=opus", "audio/ogg;codecs=opus", "audio/mp4"];

export class Reel {
  #until;
  #keep;
  #signature = "";
  /** @type {Set<MediaRecorder>} Two overlap for a moment, so that no word falls between them. */
  #running = new Set();

  /** @param {(instant: number) => number} until @param {(piece: Piece) => void} keep */
  constructor(until, keep) {
    this.#until = until;
    this.#keep = keep;
  }

  /** With nothing wanted, it stops at once. @param {Wanted | null} wanted */
  follow(wanted) {
    const signature = wanted ? JSON.stringify([wanted.track.id, wanted.label, wanted.since]) : "";
    if (signature === this.#signature) return;
    this.#signature = signature;
    for (const recorder of this.#running) this.#stop(recorder);
    if (wanted?.track.readyState === "live") this.#start(wanted);
  }

  /** @param {Wanted} wanted */
  #start(wanted) {
    const recorder = new MediaRecorder(new MediaStream([wanted.track]), {
      mimeType: TYPES.find((type) => MediaRecorder.isTypeSupported(type)),
      audioBitsPerSecond: BITS_A_SECOND,
    });
    recorder.start(PIECE_MS);
    this.#running.add(recorder);
    const [began, after_ms] = [performance.now(), Math.round(-this.#until(wanted.since))];
    const stretch = { ...wanted.label, stretch: newToken(8), after_ms };
    let [pieces, relieved] = [0, false];
    recorder.ondataavailable = async ({ data }) => {
      const length_ms = Math.round(performance.now() - began);
      if (relieved) this.#stop(recorder);
      else if (length_ms >= STRETCH_MS && recorder.state === "recording") {
        relieved = true;
        this.#start(wanted);
      }
      if (!data.size) return;
      const piece = { ...stretch, number: pieces++, length_ms };
      this.#keep({ ...piece, sound: toBase64(await data.arrayBuffer()) });
    };
  }

  /** @param {MediaRecorder} recorder */
  #stop(recorder) {
    this.#running.delete(recorder);
    if (recorder.state !== "inactive") recorder.stop();
  }
}
