// The one rule for presses: a press acts only on what the player has had time to see.
// ui/desktop/sight.py is its twin, and explains it.

import { facts } from "./facts.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{meaning: string, box: Box, shownAt: number, placedAt: number, usedAt: number}} Sighting */

const NEVER = Number.NEGATIVE_INFINITY;
const SIDES = /** @type {const} */ (["left", "top", "right", "bottom"]);
const { delays } = facts;

export class Sight {
  /** @type {Map<unknown, Sighting>} */
  #sightings = new Map();
  #blank = true;
  #runBegan = NEVER;
  #touchedAt = NEVER;

  /**
   * Takes the meaning and the place of every control that can be pressed now.
   * @param {Map<unknown, [string, Box]>} controls @param {number} now
   * @param {boolean} [scrolled] The player has watched them move, so a new place is no surprise.
   */
  look(controls, now, scrolled) {
    const since = this.#blank ? NEVER : now;
    this.#blank &&= controls.size === 0;
    const before = this.#sightings;
    this.#sightings = new Map();
    let gone = [...before].filter(([control]) => !controls.has(control)).map(([, each]) => each);
    /** @type {Box[]} */
    const vacated = [];
    for (const [control, [meaning, box]] of controls) {
      const known = before.get(control);
      const alike = (known ? [known] : gone).filter((each) => each.meaning === meaning);
      const was = alike.find((each) => scrolled || samePlace(each.box, box));
      gone = gone.filter((each) => each !== was);
      if (!was) vacated.push(...alike.map((each) => each.box));
      const shownAt = known && alike.length ? known.shownAt : since;
      const fresh = { meaning, shownAt, placedAt: since, usedAt: NEVER };
      this.#sightings.set(control, { ...(was ?? fresh), box });
    }
    for (const [control, each] of this.#sightings) {
      const old = before.get(control)?.box;
      const changed = !old || SIDES.some((side) => old[side] !== each.box[side]);
      const left = [...gone.map((cover) => cover.box), ...(changed ? vacated : [])];
      if (left.some((box) => overlaps(each.box, box))) each.placedAt = now;
    }
  }

  /** When a pointer that went down now would have been aimed. @param {number} now */
  aimedAt(now) {
    const inARun = now - this.#touchedAt < delays.run_ms;
    return inARun ? Math.max(this.#runBegan, now - delays.longest_run_ms) : now;
  }

  /** A pointer has gone down. Gives the moment at which it was aimed. @param {number} now */
  touch(now) {
    this.#runBegan = this.aimedAt(now);
    this.#touchedAt = now;
    return this.#runBegan;
  }

  /** @param {unknown} control @param {number} now @param {boolean} repeatable */
  use(control, now, repeatable) {
    const each = this.#sightings.get(control);
    if (repeatable) this.#touchedAt = NEVER;
    else if (each) each.usedAt = now;
  }

  /** @param {unknown} control @param {number} aimedAt */
  allowsPointer(control, aimedAt) {
    const each = this.#sightings.get(control);
    return !!each && Math.max(each.placedAt, each.usedAt) + delays.seen_ms <= aimedAt;
  }

  /** @param {unknown} control @param {number} now */
  allowsKey(control, now) {
    const each = this.#sightings.get(control);
    return !!each && each.shownAt + delays.seen_ms <= now;
  }
}

/** @param {Box} one @param {Box} other */
function overlaps(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  return across > 1 && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
}

/** @param {Box} one @param {Box} other */
function samePlace(one, other) {
  return hasMiddleOf(one, other) && hasMiddleOf(other, one);
}

/** @param {Box} box @param {Box} other */
function hasMiddleOf(box, other) {
  const [x, y] = [(other.left + other.right) / 2, (other.top + other.bottom) / 2];
  return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
}
