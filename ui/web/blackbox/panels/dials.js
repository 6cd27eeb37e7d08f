// An oscilloscope, and three dials that bring its wave onto a ghost.

import { words } from "../../kit/facts.js";
import { distance, ink, point, polar, steel, tint, veil } from "./hardware.js";
import { range, Tuner } from "./puzzles.js";
import { Chart, within } from "./work.js";

/** @typedef {import("./hardware.js").Point} Point */
/** @typedef {import("./hardware.js").Painter} Painter */

const NAMES = ["Gain", "Rate", "Phase"];
const DIALS = range(Tuner.DIALS);
const LAST = Tuner.NOTCHES - 1;
/** For each shape of wave, its second and third harmonics. */
const OVERTONES = [
  [0, 0],
  [0.4, 0],
  [0, 0.3],
  [-0.3, 0.22],
];
/** From one stop to the other. */
const SWEEP = 1.5 * Math.PI;
/** How far a hand or a wheel travels for one notch. */
const [DRAG, WHEEL] = [14, 100];
/** How far the scale stands out from a dial. */
const SCALE = 16;

/** @param {number} dial */
const place = (dial) => point(0.215 + 0.335 * dial, 0.83);
const GLASS_PLACE = point(place(0).x, 0.305);
/** The way that a dial points. @param {number} notch */
const angleOf = (notch) => SWEEP * (notch / LAST - 0.5) - Math.PI / 2;
const glassColour = () => tint(ink.green, 0.05);

export class Dials {
  puzzle = new Tuner(Math.random);
  hints = { brief: "Drag the dials to match the ghost.", full: words.blackbox.DIALS_HINT };
  manual = words.blackbox.DIALS_MANUAL;

  #panel;
  #dial = 0;
  /** @type {{from: Point, notch: number, dragged: boolean} | null} Where a drag began. */
  #grip = null;
  /** The share of a notch that the hand has gone past the last, which the picture follows. */
  #strain = 0;
  #wheel = 0;
  #shown = [...this.puzzle.settings];
  #lit = DIALS.map(() => 0);
  #radius = 0;
  /** @type {Point[]} */
  #centres = [];
  #glass = { centre: point(0, 0), width: 0, height: 0 };

  /** @param {import("./panel.js").RepairPanel} panel */
  constructor(panel) {
    this.#panel = panel;
  }

  /** @type {(across: number, down: number) => void} */
  step(across, down) {
    this.#grip = null;
    if (across) {
      this.#dial = (this.#dial + across + Tuner.DIALS) % Tuner.DIALS;
      this.#panel.sound("click");
    } else {
      this.#turnTo(this.puzzle.settings[this.#dial] - down);
      this.#panel.checkWork();
    }
    this.#panel.hand = place(this.#dial);
  }

  enter() {
    this.step(1, 0);
  }

  controls() {
    /** @type {(dial: number, way: string, down: number) => {name: string, work: () => void}} */
    const turn = (dial, way, down) => ({
      name: `${this.describe(dial)} ${way}`,
      work: () => {
        this.#dial = dial;
        this.step(0, down);
      },
    });
    const { TURN_UP, TURN_DOWN } = words.blackbox;
    return DIALS.flatMap((dial) => [turn(dial, TURN_UP, -1), turn(dial, TURN_DOWN, 1)]);
  }

  describe(dial = this.#dial) {
    const over = this.puzzle.settings[dial] - this.puzzle.targets[dial];
    const verdict = `${Math.abs(over) < 3 ? "a little" : "far"} too ${over > 0 ? "high" : "low"}`;
    return `${NAMES[dial]}, ${over ? verdict : "in tune"}.`;
  }

  /** @param {Point} where */
  hover(where) {
    if (!this.#grip) {
      this.#dial = this.#dialNear(where) ?? this.#dial;
      return;
    }
    const { from, notch } = this.#grip;
    const turned = notch + (where.x - from.x - (where.y - from.y)) / DRAG;
    this.#grip.dragged ||= distance(where, from) > DRAG / 2;
    this.#turnTo(Math.round(turned));
    this.#strain = turned > 0 && turned < LAST ? turned - Math.round(turned) : 0;
  }

  /** @param {Point} where */
  press(where) {
    if (this.#dialNear(where) === null) return;
    this.#grip = { from: where, notch: this.puzzle.settings[this.#dial], dragged: false };
  }

  /** @param {Point} where */
  release(where) {
    const centre = this.#centres[this.#dial];
    // A tap on the scale turns the dial to that mark. A finger that lands there may mean to drag.
    if (this.#grip?.dragged === false && distance(where, centre) > this.#radius) {
      const angle = Math.atan2(where.x - centre.x, centre.y - where.y);
      this.#turnTo(Math.round(LAST * (0.5 + angle / SWEEP)));
    }
    this.cancel();
  }

  cancel() {
    this.#grip = null;
    this.#panel.checkWork();
  }

  /** @param {number} pixels */
  wheel(pixels) {
    this.#wheel += pixels; // A touchpad sends parts of a notch.
    const notches = Math.trunc(this.#wheel / WHEEL);
    this.#wheel -= notches * WHEEL;
    if (notches) this.step(0, notches);
  }

  /** @param {number} notch */
  #turnTo(notch) {
    if (!this.#panel.settling && this.puzzle.turnTo(this.#dial, notch)) this.#panel.sound("dial");
  }

  /** @param {Point} where */
  #dialNear(where) {
    const gaps = this.#centres.map((centre) => distance(centre, where));
    const least = Math.min(...gaps);
    return least < this.#radius + 2 * SCALE ? gaps.indexOf(least) : null;
  }

  /** @param {import("./work.js").Area} area */
  layOut(area) {
    const { upright, roomy } = this.#panel;
    this.#radius = Math.min(area.height * 0.13, area.width / 6 - SCALE - 3, 42);
    // An upright panel has the names and lamps under the dials, and a wide one beside them.
    const [side, under] = [2 * (this.#radius + SCALE), upright ? 20 : -SCALE / 2];
    const y = area.top + area.height - side / 2 - under;
    this.#centres = DIALS.map((n) =>
      point(within(area, upright ? (n + 0.5) / 3 : place(n).x).x, y),
    );
    const height = area.height - side - under - 8;
    const centre = within(area, 0.5, height / 2 / area.height);
    this.#glass = { centre, width: area.width - (roomy ? 56 : 24), height: height - 20 };
    const [first, , last] = this.#centres;
    return new Chart([GLASS_PLACE, place(2)], [point(first.x, centre.y), last]);
  }

  advance() {
    const [panel, { settings, targets }] = [this.#panel, this.puzzle];
    for (const dial of DIALS) {
      const strain = this.#grip && dial === this.#dial ? this.#strain / 2 : 0;
      this.#shown[dial] = panel.ease(this.#shown[dial], settings[dial] + strain, 0.85);
      this.#lit[dial] = panel.ease(this.#lit[dial], Number(settings[dial] === targets[dial]));
    }
  }

  /** @param {number} dial */
  #lamp(dial) {
    const [{ x, y }, radius] = [this.#centres[dial], this.#radius];
    return this.#panel.upright ? point(x - 26, y + radius + 22) : point(x - radius - 34, y - 12);
  }

  /** @param {Painter} painter */
  paintFittings(painter) {
    const radius = this.#radius;
    painter.at(this.#glass.centre, () => this.#paintScope(painter));
    for (const [dial, centre] of this.#centres.entries()) {
      painter.at(centre, () => {
        for (const notch of range(Tuner.NOTCHES)) {
          const ends = [6, notch % 3 ? 10 : 14].map((out) => polar(radius + out, angleOf(notch)));
          painter.line(ends, ink.dim, 1.5);
        }
        painter.disc(4, radius + 3, veil(ink.black, 0.7));
        painter.disc(0, radius, steel(0.5), steel(0.2), steel(0.1));
        painter.disc(0, radius * 0.76, steel(0.7), ink.black);
        painter.disc(0, radius * 0.72, steel(0.1), steel(0.24));
      });
      const [{ x, y }, name] = [this.#lamp(dial), NAMES[dial].toUpperCase()];
      if (this.#panel.upright) painter.engrave(point(x + 16, y), name, "left");
      else painter.engrave(point(x + 12, y + 26), name, "right");
    }
  }

  /** @param {Painter} painter */
  #paintScope(painter) {
    const [{ width, height }, { roomy }] = [this.#glass, this.#panel];
    painter.raised(width + (roomy ? 56 : 18), height + 18, 8, 0.1);
    for (const side of roomy ? [-1, 1] : []) painter.screw(point(side * (width / 2 + 14), 0), 4.5);
    painter.sunken(width, height, 12, glassColour());
    const [cell, rule] = [width / (roomy ? 16 : 10), tint(ink.green, 0.13)];
    for (let n = -40; n <= 40; n++) {
      const [at, weight, tick] = [n * cell, n ? 0.8 : 1.8, (n * cell) / 5];
      if (Math.abs(at) < width / 2 - 8) {
        painter.line([point(at, -height / 2), point(at, height / 2)], rule, weight);
      }
      if (Math.abs(at) < height / 2 - 8) {
        painter.line([point(-width / 2, at), point(width / 2, at)], rule, weight);
      }
      if (Math.abs(tick) < width / 2 - 4) painter.line([point(tick, -3), point(tick, 3)], rule, 1);
    }
    painter.block(0, width, height, 12, ...[0.6, 0, 0, 0.35].map((dark) => veil(ink.black, dark)));
    painter.block(0, width, height, 12, ...[0, 0.04, 0, 0].map((glare) => veil(ink.bone, glare)));
  }

  /** @param {number[]} notches */
  #wave([gain, rate, phase]) {
    const { width, height } = this.#glass;
    const [second, third] = OVERTONES[this.puzzle.shape];
    const reach = (height * (0.08 + (0.3 * gain) / LAST)) / (1 + 0.3 * (Math.abs(second) + third));
    return range(161).map((n) => {
      const across = n / 160 - 0.5;
      const a = 2 * Math.PI * (1.5 + (2.4 * rate) / LAST) * across - 5 * (phase / LAST - 0.5);
      const level = Math.sin(a) + second * Math.sin(2 * a) + third * Math.sin(3 * a);
      return point(across * (width - 16), -level * reach);
    });
  }

  /** @param {Painter} painter */
  paint(painter) {
    const [radius, { cursor }] = [this.#radius, this.#panel];
    painter.at(this.#glass.centre, () => {
      const beam = tint(ink.green, Math.min(...this.#lit), ink.amber);
      const { targets, shape } = this.puzzle;
      painter.stamp("ghost", `${targets} ${shape}`, this.#glass, (own) => {
        own.line(this.#wave(targets), tint(ink.bone, 0.24, glassColour()), 7);
      });
      painter.context.lineJoin = "bevel"; // Far quicker, and too fine to tell.
      painter.line(this.#wave(this.#shown), beam, 2.4);
    });
    for (const [dial, centre] of this.#centres.entries()) {
      painter.at(centre, () => {
        /** @type {(from: number, to: number, turn: number) => Point[]} */
        const spoke = (from, to, turn) =>
          [from, to].map((share) => polar(share * radius, angleOf(this.#shown[dial]) + turn));
        for (let n = 1; n < 18; n++)
          painter.line(spoke(0.79, 0.97, (Math.PI * n) / 9), ink.black, 2.6);
        painter.line(spoke(0.25, 0.96, 0), ink.amber, 3.5);
        const side = 2 * (radius + SCALE);
        if (cursor && dial === this.#dial) painter.brackets(side, side - 4, cursor);
      });
      painter.at(this.#lamp(dial), () => painter.lamp(ink.green, this.#lit[dial]));
    }
  }
}
