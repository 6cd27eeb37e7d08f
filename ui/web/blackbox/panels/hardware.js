// The steel, glass and screws that every panel is built from, lit from above. Each part is painted
// about the origin, and `Painter.at` puts it in its place.

import { facts } from "../../kit/facts.js";

/** @typedef {{x: number, y: number}} Point */

export const TYPEFACE = '"JetBrains Mono", monospace';
const TURN = 2 * Math.PI;

/** The palette, each as #rrggbb. */
export const ink = facts.colours;

/** @param {number} byte */
const hex = (byte) => Math.round(byte).toString(16).padStart(2, "0");

/** That share of a colour, mixed into the ground. */
export function tint(/** @type {string} */ colour, share = 1, ground = ink.ground) {
  const channels = [1, 3, 5].map((n) => {
    const [from, to] = [ground, colour].map((each) => Number.parseInt(each.slice(n, n + 2), 16));
    return hex(from + (to - from) * share);
  });
  return `#${channels.join("")}`;
}

/** @type {(colour: string, opacity: number) => string} */
export const veil = (colour, opacity) => colour + hex(255 * opacity);

/** The plate's metal, with that much light on it. @param {number} light */
export const steel = (light) => tint(ink.dim, light, ink.plate);

/** @type {(x: number, y: number) => Point} */
export const point = (x, y) => ({ x, y });

/** @type {(length: number, angle: number) => Point} */
export const polar = (length, angle) => point(length * Math.cos(angle), length * Math.sin(angle));

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(a: Point, b: Point) => Point} */
export const midway = (a, b) => point((a.x + b.x) / 2, (a.y + b.y) / 2);

/** Numbers from 0 to 1 that look random, and are the same each time. @param {number} seed */
export function scatter(seed) {
  let count = seed;
  return () => Math.abs(Math.sin(++count * 12.9898) * 43758.5453) % 1;
}

/** Where a shape takes several colours, they shade it from top to bottom. */
export class Painter {
  canvas = document.createElement("canvas");
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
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

  /** @type {(where: Point, paint: () => void, scale?: number) => void} */
  at({ x, y }, paint, scale = 1) {
    this.context.save();
    this.context.transform(scale, 0, 0, scale, x, y);
    paint();
    this.context.restore();
  }

  /**
   * Paints something dear once, and then only copies it, until its `form` changes.
   * @param {string} name
   * @param {string} form
   * @param {{width: number, height: number}} size
   * @param {(painter: Painter) => void} paint
   */
  stamp(name, form, { width, height }, paint) {
    const { a: scale, e: x, f: y } = this.context.getTransform();
    let stamp = this.#stamps.get(name);
    if (stamp?.form !== form) {
      const [own, unit] = [new Painter(), scale / devicePixelRatio];
      own.resize(Math.max(width * unit, 1), Math.max(height * unit, 1), unit);
      own.at(point(width / 2, height / 2), () => paint(own));
      stamp = { form, picture: own.canvas };
      this.#stamps.set(name, stamp);
    }
    this.context.save();
    this.context.resetTransform(); // Whole pixels are copied, where parts of them would be blended.
    this.context.drawImage(
      stamp.picture,
      Math.round(x - (width * scale) / 2),
      Math.round(y - (height * scale) / 2),
    );
    this.context.restore();
  }

  /** @type {(y: number, radius: number, ...colours: string[]) => void} */
  disc(y, radius, ...colours) {
    this.context.beginPath();
    this.context.arc(0, y, radius, 0, TURN);
    this.#fill(y, 2 * radius, colours);
  }

  /** @type {(radius: number, colour: string, width: number) => void} */
  ring(radius, colour, width) {
    this.context.beginPath();
    this.context.arc(0, 0, radius, 0, TURN);
    this.stroke(colour, width);
  }

  /** @type {(y: number, width: number, height: number, corner: number, ...colours: string[]) => void} */
  block(y, width, height, corner, ...colours) {
    this.context.beginPath();
    this.context.roundRect(-width / 2, y - height / 2, width, height, Math.max(corner, 0));
    this.#fill(y, height, colours);
  }

  /** @param {Point[]} points */
  path(points) {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
  }

  /** @type {(corners: Point[], colour: string) => void} */
  polygon(corners, colour) {
    this.path(corners);
    this.#fill(0, 0, [colour]);
  }

  /** @type {(points: Point[], colour: string, width: number) => void} */
  line(points, colour, width) {
    this.path(points);
    this.stroke(colour, width);
  }

  /** Along the last path. @type {(colour: string, width: number) => void} */
  stroke(colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke();
  }

  /** @type {(radius: number, colour: string, power: number) => void} */
  glow(radius, colour, power) {
    if (!power) return;
    const light = this.context.createRadialGradient(0, 0, 0, 0, 0, radius);
    for (const [n, share] of [1, 1 / 3, 0].entries()) {
      light.addColorStop(n / 2, veil(colour, power * share));
    }
    this.context.fillStyle = light;
    this.context.fillRect(-radius, -radius, 2 * radius, 2 * radius);
  }

  /** @type {(width: number, height: number, corner: number, light: number) => void} */
  raised(width, height, corner, light) {
    this.block(3, width + 4, height + 4, corner + 2, veil(ink.black, 0.5));
    this.block(0, width, height, corner, steel(light + 0.2), steel(light), steel(light / 2));
    this.block(0.25, width - 2, height - 2.5, corner, steel(light), steel(light / 4));
  }

  /** @type {(width: number, height: number, corner: number, floor?: string) => void} */
  sunken(width, height, corner, floor = ink.ground) {
    this.block(0, width + 3, height + 3, corner + 1, ink.black, steel(0.24));
    this.block(0, width, height, corner, tint(floor, 0.5, ink.black), floor);
  }

  /** @type {(where: Point, radius: number) => void} */
  screw(where, radius) {
    this.at(where, () => {
      this.disc(0, radius * 1.25, ink.black, steel(0.16));
      this.disc(0, radius, steel(0.45), steel(0.1));
      const angle = where.x * 7 + where.y * 3; // Each at its own.
      const slot = [-0.85, 0.85].map((end) => polar(end * radius, angle));
      this.line(slot, ink.black, radius * 0.28);
    });
  }

  /** @type {(colour: string, power: number) => void} */
  lamp(colour, power) {
    this.disc(0, 8, ink.black, steel(0.3));
    this.disc(0, 5.8, tint(colour, 0.14 + 0.86 * power));
    this.glow(22, colour, 0.4 * power);
    this.at(point(-1.5, -2), () => this.disc(0, 1.7, veil(ink.bone, 0.3 + 0.6 * power)));
  }

  /** Four corners. @type {(width: number, height: number, colour: string) => void} */
  brackets(width, height, colour) {
    for (const across of [-1, 1]) {
      for (const down of [-1, 1]) {
        const [x, y] = [(across * width) / 2, (down * height) / 2];
        this.line([point(x - 10 * across, y), point(x, y), point(x, y - 10 * down)], colour, 2);
      }
    }
  }

  /**
   * Text that would be too small to read is left out.
   * @type {(where: Point, text: string, align?: CanvasTextAlign, room?: number) => void}
   */
  engrave({ x, y }, text, align = "center", room = undefined) {
    if (this.context.getTransform().a / devicePixelRatio < 0.6) return;
    Object.assign(this.context, { font: `12px ${TYPEFACE}`, textAlign: align });
    this.context.fillStyle = ink.black;
    this.context.fillText(text, x, y + 5.2, room);
    this.context.fillStyle = ink.dim;
    this.context.fillText(text, x, y + 4, room);
  }

  /**
   * Emergency light on brushed steel that has seen some years. This alone is placed by its corner.
   * @type {(width: number, height: number) => void}
   */
  plate(width, height) {
    const [cut, right, foot] = [9, width - 0.5, height - 0.5];
    const outline = [
      [cut, 0.5],
      [right, 0.5],
      [right, foot - cut],
      [right - cut, foot],
      [0.5, foot],
      [0.5, cut],
      [cut, 0.5],
    ].map(([x, y]) => point(x, y));
    this.context.save();
    this.path(outline);
    this.#fill(height / 2, height, [steel(0.06), ink.plate, ink.ground]);
    this.context.clip();
    this.at(point(width * 0.4, 0), () => this.glow(width * 0.7, ink.amber, 0.05));
    const wear = scatter(0);
    for (let n = 0; n < height; n++) {
      const [x, y] = [(wear() * 1.3 - 0.3) * width, wear() * height];
      this.context.fillStyle = veil(n % 3 ? ink.black : ink.bone, 0.008 + 0.017 * wear());
      this.context.fillRect(x, y, (0.1 + wear() / 2) * width, 0.8);
    }
    for (let n = 0; n < 14; n++) {
      const scratch = [point(0, 0), polar(8 + 42 * wear(), -wear())];
      const start = point(wear() * width, wear() * height);
      this.at(start, () => this.line(scratch, veil(ink.bone, 0.06), 0.7));
    }
    this.context.restore();
    this.line(outline, steel(0.25), 1);
  }

  /** Warning stripes, leftwards from the origin. @param {number} count */
  hazard(count) {
    const stripe = [point(0, -5), point(-8, -5), point(-19, 6), point(-11, 6)];
    for (let n = 0; n < count; n++) {
      this.at(point(-16 * n, 0), () => this.polygon(stripe, veil(ink.amber, 0.24)));
    }
  }

  /** One burst, which flies and falls as its age goes from 0 to 1. */
  sparks(/** @type {number} */ seed, /** @type {number} */ age) {
    const chance = scatter(seed);
    const colour = veil(tint(ink.bone, (1 - age) ** 2, ink.amber), Math.sqrt(1 - age));
    for (let n = 0; n < 12; n++) {
      const { x, y } = polar(25 + 50 * chance(), TURN * chance());
      const times = [Math.max(age - 0.14, 0), age];
      const streak = times.map((t) => point(x * Math.sqrt(t), y * Math.sqrt(t) + 40 * t * t));
      this.line(streak, colour, 1.8);
    }
  }

  /** @type {(y: number, height: number, colours: string[]) => void} */
  #fill(y, height, colours) {
    if (colours.length > 1) {
      const shade = this.context.createLinearGradient(0, y - height / 2, 0, y + height / 2);
      for (const [n, each] of colours.entries()) shade.addColorStop(n / (colours.length - 1), each);
      this.context.fillStyle = shade;
    } else {
      this.context.fillStyle = colours[0];
    }
    this.context.fill();
  }
}
