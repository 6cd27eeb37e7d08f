// The vital signs monitor: a heartbeat, and breathing beneath it. A pen sweeps across, and writes
// over its last pass.

import { words } from "../../kit/facts.js";
import { ink, tint } from "../colours.js";
import { paintShape } from "../moments/painter.js";
import { Canvases } from "./canvases.js";
import { point } from "./geometry.js";
import { Body, pulseOf } from "./pulse.js";

/** @typedef {Omit<import("./pulse.js").Pulse, "breathing">} Reading */
/** @typedef {{at: number, heart: number, chest: number}} Corner `at` counts the pen's sweeps. */

const SWEEP_SECONDS = 5;
/** The share of the width that is wiped ahead of the pen. */
const GAP = 0.04;
/** Where each lane rests, and how far it reaches, as shares of the height. */
const LANES = { heart: [0.54, 0.46], chest: [0.85, 0.1] };

/**
 * Writes that many seconds on from the last corner, and says whether the heart beat in them.
 * @type {(corners: Corner[], body: Body, seconds: number) => boolean}
 */
function write(corners, body, seconds) {
  const [from, before] = [corners.at(-1)?.at ?? 0, body.chest];
  const { line, spiked } = body.live(seconds);
  for (const [share, heart] of line) {
    const chest = before + (body.chest - before) * share;
    corners.push({ at: from + (share * seconds) / SWEEP_SECONDS, heart, chest });
  }
  return spiked;
}

export class Trace extends Canvases {
  /** @type {Reading | null} */
  #wanted = null;
  #body = new Body(pulseOf({}));
  /** @type {Corner[]} */
  #corners = [];
  /** @type {Corner[]} One whole sweep, for reduced motion. Beats are signalled all the same. */
  #still = [];
  #onBeat;

  /** @param {() => void} onBeat */
  constructor(onBeat) {
    super();
    this.#onBeat = onBeat;
    this.element.setAttribute("role", "img");
    this.element.setAttribute("aria-label", words.blackbox.TRACE);
  }

  get bpm() {
    return Math.round(this.#body.bpm);
  }

  /**
   * The first reading is taken as it is, and later ones are eased into.
   * @param {Reading} pulse
   */
  setPulse(pulse) {
    if (!this.#wanted) this.#body = new Body(pulse);
    this.#wanted = pulse;
    const body = new Body(pulse);
    this.#still = [];
    for (let n = 0; n < 100; n++) write(this.#still, body, SWEEP_SECONDS / 100);
    this.wake();
  }

  /** @param {number} length */
  advance(length) {
    if (!this.#wanted) return false;
    if (length <= 0) return true;
    const corners = this.#corners;
    if (write(corners, this.#body, length / 1000)) this.#onBeat();
    this.#body.approach(this.#wanted, length / 1000);
    while (corners[0].at < corners[corners.length - 1].at - 1 + GAP) corners.shift();
    return true;
  }

  /** @param {import("./painter.js").Painter} painter */
  paint(painter) {
    const corners = this.calm ? this.#still : this.#corners;
    if (corners.length === 0) return;
    const pen = corners[corners.length - 1];
    const sweep = this.calm ? 0 : Math.floor(pen.at);
    const weight = Math.min(1.1 + this.height / 170, 2.4);
    /** @type {(corner: Corner, lane: keyof LANES, pass: number) => import("./geometry.js").Point} */
    const locate = (corner, lane, pass) => {
      const [rest, reach] = LANES[lane];
      return point((corner.at - pass) * this.width, (rest - reach * corner[lane]) * this.height);
    };
    for (const pass of [sweep - 1, sweep]) {
      const part = corners.filter(({ at }) => at > pass - GAP && at < pass + 1 + GAP);
      const chest = part.map((each) => locate(each, "chest", pass));
      const heart = part.map((each) => locate(each, "heart", pass));
      painter.line(chest, tint(ink.blue, 0.5, ink.plate), weight);
      painter.line(heart, tint(ink.green, 0.1, ink.plate), weight * 2.8);
      painter.stroke(ink.green, weight);
    }
    if (this.calm) return;
    paintShape(painter.context, {
      kind: "glow",
      ink: "green",
      zoom: 9,
      ...locate(pen, "heart", sweep),
    });
  }
}
