// What a kind of panel supplies, and how it finds its way about the plate.
//
// A point is in the panel's own units. A place is what a snapshot says: shares of the window's
// working area (docs/panels.md). Each layout pins two places to points of its own, so that a hand
// on a socket is on that socket on every screen.

import { point } from "./hardware.js";

/** @typedef {import("./hardware.js").Point} Point */
/** @typedef {import("./hardware.js").Painter} Painter */
/** @typedef {{left: number, top: number, width: number, height: number}} Area */

/**
 * @typedef {object} Work
 * @property {import("./puzzles.js").Puzzle} puzzle
 * @property {{brief: string, full: string}} hints
 * @property {string} manual The whole instructions, for a screen reader.
 * @property {(area: Area) => Chart} layOut
 * @property {(painter: Painter) => void} paintFittings Whatever never changes.
 * @property {(painter: Painter) => void} paint
 * @property {() => void} advance Brings the picture one frame closer to the puzzle.
 * @property {(across: number, down: number) => void} step
 * @property {() => void} enter
 * @property {() => string} describe What is under the cursor, for a player who can't see it.
 * @property {() => {name: string, work: () => void}[]} controls What can be done to it, for a
 *   screen reader to list and press. There are always as many.
 * @property {(where: Point) => void} hover
 * @property {(where: Point) => void} press
 * @property {(where: Point) => void} [release]
 * @property {() => void} [cancel] The browser took the touch away.
 * @property {(pixels: number) => void} [wheel]
 * @property {() => void} [renewed]
 */

/** Turns places into points, and back. */
export class Chart {
  /**
   * @param {[Point, Point]} places Two that differ both across and down.
   * @param {[Point, Point]} points Where they are in this layout.
   * @param {boolean} turned What runs across the window runs down here.
   */
  constructor(places, points, turned = false) {
    this.turn = (/** @type {Point} */ { x, y }) => (turned ? point(y, x) : point(x, y));
    this.places = places.map(this.turn);
    this.points = points;
  }

  /** @param {Point} place */
  locate(place) {
    return rescale(this.turn(place), this.places, this.points);
  }

  /** @param {Point} where */
  placeOf(where) {
    return this.turn(rescale(where, this.points, this.places));
  }
}

/** @type {(value: Point, from: Point[], to: Point[]) => Point} */
function rescale({ x, y }, [a, b], [c, d]) {
  return point(
    c.x + ((x - a.x) / (b.x - a.x)) * (d.x - c.x),
    c.y + ((y - a.y) / (b.y - a.y)) * (d.y - c.y),
  );
}

/** The point that is those shares of the way across and down. */
export function within(/** @type {Area} */ area, across = 0, down = 0) {
  return point(area.left + across * area.width, area.top + down * area.height);
}
