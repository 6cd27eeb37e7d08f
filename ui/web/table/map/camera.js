// Which part of the map is in view, and how large. Lengths are in pixels.
// ui/table/map/camera.py is its twin, and both pass tests/ui/table/cases.json.

import { square } from "./squares.js";

const LARGEST_CELL = 96;
const THUMB = 3;
/** Squares to spare around what is shown, so that a player sees where a reach ends. */
const MARGIN = 0.5;

export class Camera {
  columns = 1;
  rows = 1;
  width = 1;
  height = 1;
  cell = 1;
  /** Where the map's corner is in the frame. */
  left = 0;
  top = 0;

  /** The size of a square when all of the map is in view. */
  get whole() {
    return Math.min(this.width / this.columns, this.height / this.rows, LARGEST_CELL);
  }

  /** A scroll bar's thumb, for each direction in which the map does not fit. */
  get thumbs() {
    const { left, top, width, height, cell } = this;
    const [wide, tall] = [width / (this.columns * cell), height / (this.rows * cell)];
    const across = { x: -left * wide, y: height - THUMB, width: width * wide, height: THUMB };
    const down = { x: width - THUMB, y: -top * tall, width: THUMB, height: height * tall };
    return [...(wide < 0.999 ? [across] : []), ...(tall < 0.999 ? [down] : [])];
  }

  /** @param {number} x @param {number} y */
  squareAt(x, y) {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return null;
    const column = Math.floor((x - this.left) / this.cell);
    const row = Math.floor((y - this.top) / this.cell);
    const found = this.nearest(column, row);
    return found.x === column && found.y === row ? found : null;
  }

  /** @param {number} x @param {number} y */
  nearest(x, y) {
    return square(clamp(x, 0, this.columns - 1), clamp(y, 0, this.rows - 1));
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    this.left = kept(this.left + across, this.width - this.columns * this.cell);
    this.top = kept(this.top + down, this.height - this.rows * this.cell);
  }

  /** What is at that point, or else in the middle, stays there. @param {number} size */
  zoom(size, x = this.width / 2, y = this.height / 2) {
    const cell = clamp(size, this.whole, LARGEST_CELL);
    const growth = cell / this.cell - 1;
    this.cell = cell;
    this.pan((this.left - x) * growth, (this.top - y) * growth);
  }

  /**
   * Brings them into view, drawing back as far as squares of the `least` size. Where they still do
   * not fit, the first is the one that matters.
   * @param {import("./squares.js").Square[]} squares @param {number} least
   */
  show(squares, least) {
    if (!squares.length) return;
    const [xs, ys] = [squares.map((each) => each.x), squares.map((each) => each.y)];
    const [wide, tall] = [xs, ys].map(
      (all) => Math.max(...all) - Math.min(...all) + 1 + 2 * MARGIN,
    );
    this.zoom(clamp(Math.min(this.width / wide, this.height / tall), least, this.cell));
    this.pan(this.#slide(xs, this.left, this.width), this.#slide(ys, this.top, this.height));
  }

  /**
   * Along one side: not at all if they are in view, and otherwise to centre them.
   * @param {number[]} places @param {number} edge @param {number} room
   */
  #slide(places, edge, room) {
    const marks = [Math.min(...places) - MARGIN, Math.max(...places) + 1 + MARGIN, places[0] + 0.5];
    const [start, end, first] = marks.map((place) => edge + place * this.cell);
    if (start >= 0 && end <= room) return 0;
    const clear = (0.5 + MARGIN) * this.cell;
    return clamp((room - start - end) / 2, clear - first, room - clear - first);
  }
}

/** A map that fits is centred, and one that does not leaves no gap. */
function kept(/** @type {number} */ edge, /** @type {number} */ spare) {
  return spare > 0 ? spare / 2 : clamp(edge, spare, 0);
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
