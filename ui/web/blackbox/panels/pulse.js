// A heart and a chest, as the monitor's leads would read them: the twin of pulse.py.

import { facts, words } from "../../kit/facts.js";

/** @typedef {"steady" | "afraid" | "hurt" | "fading"} Mood */
/** @typedef {{panel?: number[], effort?: number | null, mood?: Mood | null}} Signal */
/** @typedef {{beats: number, breaths: number, strength: number, breathing: string}} Pulse */

/** @type {Record<Mood, Pulse>} */
const AT_REST = words.blackbox.AT_REST;

/** @type {(signal: Signal) => Pulse} */
export function pulseOf({ effort, mood }) {
  const rest = AT_REST[mood ?? "steady"];
  const gain = 1 + (0.35 * (effort ?? 0)) / 100;
  const workingHard = gain > 1.2 && rest === AT_REST.steady;
  return {
    beats: Math.round(rest.beats * gain),
    breaths: Math.round(rest.breaths * gain),
    strength: rest.strength,
    breathing: workingHard ? words.blackbox.WORKING_HARD : rest.breathing,
  };
}

const { SPIKE, TIMES, HEIGHTS, EASE_SECONDS } = facts.heart;

export class Body {
  /** @param {Omit<Pulse, "breathing">} pulse */
  constructor({ beats, breaths, strength }) {
    this.bpm = beats;
    this.breaths = breaths;
    this.strength = strength;
    // Shares of the way through the present one.
    this.beat = 0;
    this.breath = 0;
  }

  get chest() {
    return -Math.cos(2 * Math.PI * this.breath) * (0.4 + 0.6 * this.strength);
  }

  /**
   * The heart's line over that time, and whether it reached its spike. Each corner of the line is
   * a share of the time, and a height. The last is at its end.
   * @param {number} seconds
   */
  live(seconds) {
    const period = Math.max(60 / Math.max(this.bpm, 1), 0.6); // A racing heart squeezes its waves.
    const start = this.beat * period;
    const length = ((seconds * this.bpm) / 60) * period;
    this.beat = ((start + length) / period) % 1;
    this.breath = (this.breath + (seconds * this.breaths) / 60) % 1;

    /** @param {number} n */
    const corner = (n) => [
      Math.floor(n / TIMES.length) * period + TIMES[n % TIMES.length] - start,
      HEIGHTS[n % TIMES.length] * this.strength,
    ];
    const line = [];
    let spiked = false;
    let n = TIMES.filter((time) => time <= start).length;
    for (; corner(n)[0] <= length; n++) {
      line.push([corner(n)[0] / length, corner(n)[1]]);
      spiked ||= TIMES[n % TIMES.length] === SPIKE;
    }
    const [last, ahead] = [corner(n - 1), corner(n)];
    const share = (length - last[0]) / (ahead[0] - last[0]);
    line.push([1, last[1] + (ahead[1] - last[1]) * share]);
    return { line, spiked };
  }

  /**
   * @param {Omit<Pulse, "breathing">} wanted
   * @param {number} seconds
   */
  approach(wanted, seconds) {
    const share = 1 - Math.exp(-seconds / EASE_SECONDS);
    this.bpm += (wanted.beats - this.bpm) * share;
    this.breaths += (wanted.breaths - this.breaths) * share;
    this.strength += (wanted.strength - this.strength) * share;
  }
}
