// This player's microphone, and how loud they are.

import { recall } from "../../kit/device.js";

/** @type {Record<string, import("wire/script").LineEnd["trouble"]>} By the name of the browser's error. */
const TROUBLES = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotFoundError: "no_microphone",
  NotSupportedError: "unsupported",
};
const SPEECH = { echoCancellation: true, noiseSuppression: true, autoGainControl: true };

/** Why this page can have no microphone, before it is even asked for. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  return navigator.mediaDevices && window.RTCPeerConnection ? undefined : "unsupported";
}

/** The name, in blackbox/engine/line.py, of a failure to open one. @param {unknown} error */
export function troubleOf(error) {
  return TROUBLES[/** @type {Error} */ (error).name] ?? "busy";
}

export class Microphone {
  /** @type {Gauge | undefined} It is slow to make, so the call does not wait for it. */
  #gauge;

  /** The chosen one, if it is plugged in. It starts silent. Rejects as `getUserMedia` does. */
  static async open() {
    /** @param {MediaTrackConstraints} which */
    const ask = (which) => navigator.mediaDevices.getUserMedia({ audio: { ...SPEECH, ...which } });
    const exact = recall("microphone", "");
    const stream = await ask(exact ? { deviceId: { exact } } : {}).catch((error) => {
      if (!exact || troubleOf(error) === "refused") throw error;
      return ask({});
    });
    return new Microphone(stream);
  }

  /** @param {MediaStream} stream */
  constructor(stream) {
    this.track = stream.getAudioTracks()[0];
    this.track.enabled = false;
  }

  /** From 0 to 1. */
  get level() {
    this.#gauge ??= new Gauge(this.track);
    return this.#gauge.read();
  }

  /** The device's own light goes out. */
  release() {
    this.track.stop();
    this.#gauge?.close();
  }
}

/** It only listens, so a phone that stops its Web Audio stops nothing that is heard. */
class Gauge {
  #context = new AudioContext({ latencyHint: "playback" });
  #analyser = new AnalyserNode(this.#context, { fftSize: 2048 });
  #samples = new Float32Array(this.#analyser.fftSize);

  /** @param {MediaStreamTrack} track */
  constructor(track) {
    this.#context.createMediaStreamSource(new MediaStream([track])).connect(this.#analyser);
  }

  read() {
    if (this.#context.state === "suspended") this.#context.resume().catch(() => {});
    this.#analyser.getFloatTimeDomainData(this.#samples);
    const energy = this.#samples.reduce((sum, each) => sum + each * each, 0);
    return Math.sqrt(energy / this.#samples.length);
  }

  close() {
    this.#context.close().catch(() => {});
  }
}
