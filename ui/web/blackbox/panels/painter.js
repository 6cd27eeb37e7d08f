// Paints on one canvas, in a picture's own units.

import { ink } from "../colours.js";
import { fetchedCabin } from "../moments/cabin.js";
import { contextOf, paintShape } from "../moments/painter.js";

/** @import {Point} from "./geometry.js" */
/** @typedef {Record<string, number | boolean>} Measures */

export const TYPEFACE = '"JetBrains Mono", monospace';
/** At a text size of 100%, and at most: any larger would not fit on a breaker. */
const [PLAIN_TEXT, LARGEST_TEXT] = [12, 24];
/** A plug with its halo. */
const LARGEST_PART = 76;

/** @type {Record<string, unknown>} Those of ui/blackbox/moments/hardware.py, once fetched. */
export const figures = {};
fetchedCabin.then(({ hardware }) => Object.assign(figures, hardware));

/** @type {Record<string, (left: number, right: number) => number>} */
const SIGNS = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "**": (left, right) => left ** right,
  ">": (left, right) => Number(left > right),
  min: Math.min,
};

/**
 * A copy of part of a figure, with a number in place of each formula (see formula.py).
 * @type {(part: any, measures: Measures) => any}
 */
function workOut(part, measures) {
  if (typeof part !== "object") return part;
  if (part.measure) return Number(measures[part.measure]);
  if (part.sign)
    return SIGNS[part.sign](workOut(part.left, measures), workOut(part.right, measures));
  const copy = Array.isArray(part) ? [] : /** @type {any} */ ({});
  for (const key in part) copy[key] = workOut(part[key], measures);
  return copy;
}

/** The height of a panel's lettering, which follows the player's text size. */
export function textSize() {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.min((PLAIN_TEXT * rem) / 16, LARGEST_TEXT);
}

export class Painter {
  canvas = document.createElement("canvas");
  context = contextOf(this.canvas);
  /** @type {Map<string, {form: string, picture: HTMLCanvasElement}>} */
  #stamps = new Map();

  /** @type {(width: number, height: number, unit: number) => void} */
  resize(width, height, unit) {
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.context.scale(unit * devicePixelRatio, unit * devicePixelRatio);
    this.context.lineJoin = "round";
    this.#stamps.clear();
  }

  clear() {
    this.context.save();
    this.context.resetTransform();
    this.context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    this.context.restore();
  }

  /** @type {(name: string, centre: Point, measures?: Measures, zoom?: number) => void} */
  figure(name, { x, y }, measures = {}, zoom = 1) {
    if (!figures[name]) return;
    const parts = [workOut(figures[name], measures)];
    paintShape(this.context, { kind: "group", parts, x, y, zoom });
  }

  /**
   * A small figure that is on or off in each of its measures. It is stamped, except on its way
   * between the two.
   * @type {(name: string, centre: Point, measures: Measures, zoom?: number) => void}
   */
  part(name, centre, measures, zoom = 1) {
    const paint = (/** @type {Painter} */ own) => own.figure(name, centre, measures, zoom);
    const [values, side] = [Object.values(measures).map(Number), LARGEST_PART * zoom];
    if (!values.every(Number.isInteger)) paint(this);
    else this.stamp(`${name} ${values}`, "", { centre, width: side, height: side }, paint);
  }

  /**
   * Paints something costly once, and then only copies it, until its `form` changes.
   * @param {string} name
   * @param {string} form
   * @param {{centre: Point, width: number, height: number}} box It paints nothing outside this.
   * @param {(painter: Painter) => void} paint
   */
  stamp(name, form, { centre, width, height }, paint) {
    const scale = this.context.getTransform().a;
    const [left, top] = [centre.x - width / 2, centre.y - height / 2];
    let stamp = this.#stamps.get(name);
    if (stamp?.form !== form) {
      const [own, unit] = [new Painter(), scale / devicePixelRatio];
      own.resize(Math.max(width * unit, 1), Math.max(height * unit, 1), unit);
      own.context.translate(-left, -top);
      paint(own);
      stamp = { form, picture: own.canvas };
      this.#stamps.set(name, stamp);
    }
    this.context.save();
    this.context.resetTransform(); // Whole pixels are copied, where parts of them would be blended.
    this.context.drawImage(stamp.picture, Math.round(left * scale), Math.round(top * scale));
    this.context.restore();
  }

  /** @type {(points: Point[], colour: string, width: number) => void} */
  line(points, colour, width) {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
    this.stroke(colour, width);
  }

  /** Along the last path. @type {(colour: string, width: number) => void} */
  stroke(colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke();
  }

  /**
   * Text that would be too small to read is left out.
   * @type {(where: Point, text: string, align?: CanvasTextAlign, room?: number) => void}
   */
  engrave({ x, y }, text, align = "center", room = undefined) {
    if (this.context.getTransform().a / devicePixelRatio < 0.6) return;
    const size = textSize();
    Object.assign(this.context, { font: `${size}px ${TYPEFACE}`, textAlign: align });
    this.context.fillStyle = ink.black;
    this.context.fillText(text, x, y + size / 3 + 1.2, room);
    this.context.fillStyle = ink.dim;
    this.context.fillText(text, x, y + size / 3, room);
  }
}
