// An oscilloscope, and three dials that bring its wave onto a ghost.

import { words } from "../../kit/facts.js";
import { ink, tint } from "../colours.js";
import { Chart, distance, point, within } from "./geometry.js";
import { textSize } from "./painter.js";
import { range, Tuner } from "./puzzles.js";

/** @import {Area, Point} from "./geometry.js" */
/** @import {Painter} from "./painter.js" */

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
const GHOST = tint(ink.bone, 0.24, tint(ink.green, 0.05));

export class Dials {
  puzzle = new Tuner(Math.random);
  hints = { brief: "Drag the dials to match the ghost.", full: words.blackbox.DIALS_HINT };
  manual = words.blackbox.DIALS_MANUAL;
  choices = DIALS;
  chosen = 0;

  #panel;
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
      this.chosen = (this.chosen + across + Tuner.DIALS) % Tuner.DIALS;
      this.#panel.sound("click");
    } else {
      this.#turnTo(this.puzzle.settings[this.chosen] - down);
      this.#panel.checkWork();
    }
    this.#panel.hand = place(this.chosen);
  }

  enter() {
    this.step(1, 0);
  }

  controls() {
    return DIALS.flatMap((choice) =>
      [words.blackbox.TURN_UP, words.blackbox.TURN_DOWN].map((way, down) => ({
        name: `${this.describe(choice)} ${way}`,
        choice,
        work: () => this.step(0, down ? 1 : -1),
      })),
    );
  }

  /** @param {number} dial */
  describe(dial) {
    const over = this.puzzle.settings[dial] - this.puzzle.targets[dial];
    const verdict = `${Math.abs(over) < 3 ? "a little" : "far"} too ${over > 0 ? "high" : "low"}`;
    return `${NAMES[dial]}, ${over ? verdict : "in tune"}.`;
  }

  /** @param {Point} where */
  hover(where) {
    if (!this.#grip) {
      this.chosen = this.#dialNear(where) ?? this.chosen;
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
    this.#grip = { from: where, notch: this.puzzle.settings[this.chosen], dragged: false };
  }

  /** @param {Point} where */
  release(where) {
    const centre = this.#centres[this.chosen];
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
    if (!this.#panel.settling && this.puzzle.turnTo(this.chosen, notch)) this.#panel.sound("dial");
  }

  /** @param {Point} where */
  #dialNear(where) {
    const gaps = this.#centres.map((centre) => distance(centre, where));
    const least = Math.min(...gaps);
    return least < this.#radius + 2 * SCALE ? gaps.indexOf(least) : null;
  }

  /** @param {Area} area */
  layOut(area) {
    const { upright, roomy } = this.#panel;
    this.#radius = Math.min(area.height * 0.13, area.width / 6 - SCALE - 3, 42);
    // An upright panel has the names and lamps under the dials, and a wide one beside them.
    const [side, under] = [2 * (this.#radius + SCALE), upright ? 8 + textSize() : -SCALE / 2];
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
      const strain = this.#grip && dial === this.chosen ? this.#strain / 2 : 0;
      this.#shown[dial] = panel.ease(this.#shown[dial], settings[dial] + strain, 0.85);
      this.#lit[dial] = panel.ease(this.#lit[dial], Number(settings[dial] === targets[dial]));
    }
  }

  /** @param {number} dial */
  #lamp(dial) {
    const [{ x, y }, radius] = [this.#centres[dial], this.#radius];
    const under = point(x - 14 - textSize(), y + radius + SCALE + textSize() / 2);
    return this.#panel.upright ? under : point(x - radius - 34, y - 12);
  }

  /** @param {Painter} painter */
  paintFittings(painter) {
    const [{ centre, width, height }, { roomy, upright }] = [this.#glass, this.#panel];
    painter.figure("scope", centre, { width, height, roomy });
    for (const dial of DIALS) {
      painter.figure("dial", this.#centres[dial], { radius: this.#radius });
      const [{ x, y }, name] = [this.#lamp(dial), NAMES[dial].toUpperCase()];
      // Large lettering is squeezed between the lamp and the dial before it, or the panel's edge.
      const edge = dial ? this.#centres[dial - 1].x + this.#radius + SCALE : 6;
      if (upright) painter.engrave(point(x + 16, y), name, "left");
      else painter.engrave(point(x + 12, y + 26), name, "right", x + 12 - edge);
    }
  }

  /** @param {number[]} notches */
  #wave([gain, rate, phase]) {
    const { centre, width, height } = this.#glass;
    const [second, third] = OVERTONES[this.puzzle.shape];
    const reach = (height * (0.08 + (0.3 * gain) / LAST)) / (1 + 0.3 * (Math.abs(second) + third));
    return range(161).map((n) => {
      const across = n / 160 - 0.5;
      const a = 2 * Math.PI * (1.5 + (2.4 * rate) / LAST) * across - 5 * (phase / LAST - 0.5);
      const level = Math.sin(a) + second * Math.sin(2 * a) + third * Math.sin(3 * a);
      return point(centre.x + across * (width - 16), centre.y - level * reach);
    });
  }

  /** @param {Painter} painter */
  paint(painter) {
    const [radius, { targets, shape }] = [this.#radius, this.puzzle];
    const ghost = (/** @type {Painter} */ own) => own.line(this.#wave(targets), GHOST, 7);
    painter.stamp("ghost", `${targets} ${shape}`, this.#glass, ghost);
    painter.context.lineJoin = "bevel"; // Far quicker, and too fine to tell.
    painter.line(this.#wave(this.#shown), tint(ink.green, Math.min(...this.#lit), ink.amber), 2.4);
    painter.context.lineJoin = "round";
    for (const dial of DIALS) {
      painter.figure("knob", this.#centres[dial], { radius, share: this.#shown[dial] / LAST });
      painter.part("lamp", this.#lamp(dial), { power: this.#lit[dial] });
    }
    const side = 2 * (radius + SCALE);
    this.#panel.paintCursor(painter, this.#centres[this.chosen], point(side, side - 4));
  }
}
