// How a panel finds its way about its plate.
//
// A point is in the panel's own units. A place is what a snapshot says: shares of the window's
// working area (docs/panels.md). Each layout pins two places to points of its own, so that a hand
// on a socket is on that socket on every screen.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, width: number, height: number}} Area */

/** @type {(x: number, y: number) => Point} */
export const point = (x, y) => ({ x, y });

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(a: Point, b: Point) => Point} */
export const midway = (a, b) => point((a.x + b.x) / 2, (a.y + b.y) / 2);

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
