// Two buses of breakers, each of which throws its neighbours.

import { format, words } from "../../kit/facts.js";
import { ink, midway, point, steel, tint, veil } from "./hardware.js";
import { Bank, range } from "./puzzles.js";
import { Chart, within } from "./work.js";

/** @typedef {import("./hardware.js").Point} Point */
/** @typedef {import("./hardware.js").Painter} Painter */

const BREAKERS = range(Bank.SIZE);
/** @param {number} breaker */
const rowOf = (breaker) => Math.floor(breaker / Bank.COLUMNS);
/** @param {number} breaker */
const columnOf = (breaker) => breaker % Bank.COLUMNS;
/** @param {number} n */
const place = (n) =>
  point(0.09 + (0.82 * columnOf(n)) / (Bank.COLUMNS - 1), 0.245 + 0.51 * rowOf(n));
/** @param {number} breaker */
const label = (breaker) => `${"AB"[rowOf(breaker)]}${columnOf(breaker) + 1}`;

export class Breakers {
  puzzle = new Bank(Math.random);
  hints = { brief: words.blackbox.BREAKERS_AIM, full: words.blackbox.BREAKERS_HINT };
  manual = words.blackbox.BREAKERS_MANUAL;

  #panel;
  #breaker = 0;
  #up = this.puzzle.numbers();
  /** @type {Point[]} */
  #centres = [];
  /** From one breaker to the next, all of which answers to a finger. */
  #pitch = point(0, 0);
  #body = { width: 0, height: 0 };

  /** @param {import("./panel.js").RepairPanel} panel */
  constructor(panel) {
    this.#panel = panel;
  }

  /** @type {(across: number, down: number) => void} */
  step(across, down) {
    const row = this.puzzle.row((rowOf(this.#breaker) + down + Bank.ROWS) % Bank.ROWS);
    this.#breaker = row[(columnOf(this.#breaker) + across + Bank.COLUMNS) % Bank.COLUMNS];
    this.#panel.hand = place(this.#breaker);
    this.#panel.sound("click");
  }

  enter() {
    this.#panel.hand = place(this.#breaker);
    this.#throw();
  }

  controls() {
    return BREAKERS.map((breaker) => ({
      name: this.describe(breaker),
      work: () => {
        this.#breaker = breaker;
        this.enter();
      },
    }));
  }

  describe(breaker = this.#breaker) {
    const { on } = this.puzzle;
    const off = this.puzzle.row(rowOf(breaker)).filter((other) => !on[other]);
    const columns = off.map((other) => columnOf(other) + 1).join(", ") || "none";
    const state = on[breaker] ? "on" : "off";
    return format(words.blackbox.BREAKER, { breaker: label(breaker), state, off: columns });
  }

  /** @param {Point} where */
  hover(where) {
    this.#breaker = this.#breakerAt(where) ?? this.#breaker;
  }

  /** @param {Point} where */
  press(where) {
    if (this.#breakerAt(where) !== undefined) this.#throw();
  }

  #throw() {
    const [bank, breaker, panel] = [this.puzzle, this.#breaker, this.#panel];
    bank.throw(breaker);
    panel.sound("breaker");
    const tripped = bank.linked(breaker).find((other) => other !== breaker && !bank.on[other]);
    if (tripped !== undefined) {
      panel.sound("trip");
      panel.spark(midway(this.#centres[breaker], this.#centres[tripped]));
    }
    panel.checkWork();
  }

  /** @param {Point} where */
  #breakerAt({ x, y }) {
    return BREAKERS.find((breaker) => {
      const centre = this.#centres[breaker];
      return (
        Math.abs(x - centre.x) <= this.#pitch.x / 2 && Math.abs(y - centre.y) <= this.#pitch.y / 2
      );
    });
  }

  /** @param {import("./work.js").Area} area */
  layOut(area) {
    const edge = this.#panel.roomy ? place(0).x : 0.5 / Bank.COLUMNS;
    const [first, last] = [within(area, edge, 0.245), within(area, 1 - edge, 0.755)];
    const chart = new Chart([place(0), place(Bank.SIZE - 1)], [first, last]);
    this.#centres = BREAKERS.map((breaker) => chart.locate(place(breaker)));
    this.#pitch = point((last.x - first.x) / (Bank.COLUMNS - 1), last.y - first.y);
    this.#body = {
      width: Math.min(this.#pitch.x * 0.83, 74),
      height: Math.min(area.height * 0.45, 172),
    };
    return chart;
  }

  advance() {
    this.#up = this.#up.map((up, breaker) => {
      const share = breaker === this.#breaker ? 0.9 : 0.75; // The neighbours follow.
      return this.#panel.ease(up, Number(this.puzzle.on[breaker]), share);
    });
  }

  /** The height of the slot that a lever travels in. */
  get #slot() {
    return this.#body.height - Math.min(66, 0.52 * this.#body.height);
  }

  /** From the middle of a breaker to its lamp above, and its name below. */
  get #ends() {
    return (this.#body.height + this.#slot) / 4;
  }

  /** @param {Painter} painter */
  paintFittings(painter) {
    const { width, height } = this.#body;
    const length = this.#pitch.x * Bank.COLUMNS + (this.#panel.roomy ? 28 : 2);
    for (const row of range(Bank.ROWS)) {
      painter.at(this.#centres[this.puzzle.row(row)[3]], () => {
        painter.sunken(length, height * 0.7, 5);
        for (const y of [-0.24 * height, 0.24 * height]) {
          painter.block(y, length - 4, 12, 1, steel(0.3), steel(0.08));
        }
      });
    }
    for (const [breaker, centre] of this.#centres.entries()) {
      painter.at(centre, () => {
        painter.raised(width, height, 5, 0.14);
        painter.sunken(width * 0.52, this.#slot, 3);
        painter.engrave(point(0, this.#ends), label(breaker));
        for (const x of width > 60 ? [-1, 1] : []) {
          painter.screw(point(x * (width / 2 - 11), 11 - height / 2), 3);
        }
      });
    }
  }

  /** @param {Painter} painter */
  paint(painter) {
    const [{ width, height }, { cursor }] = [this.#body, this.#panel];
    const gap = this.#pitch.x - width;
    for (const [breaker, centre] of this.#centres.entries()) {
      const up = this.#up[breaker];
      const lever = (/** @type {Painter} */ own) => this.#paintLever(own, up);
      const size = { width: width + gap, height: height + 24 };
      painter.at(centre, () =>
        up % 1 ? lever(painter) : painter.stamp(`lever ${up}`, "", size, lever),
      );
      if (!columnOf(breaker)) continue;
      // The bus between two breakers is lit where it is live, and edged where they move together.
      painter.at(midway(this.#centres[breaker - 1], centre), () => {
        const live = 0.4 + 0.6 * Math.min(this.#up[breaker - 1], this.#up[breaker]);
        painter.block(
          0,
          gap,
          10,
          0,
          ...[1, 0.7, 0.3].map((share) => tint(ink.amber, share * live)),
        );
        if (!cursor || ![breaker - 1, breaker].includes(this.#breaker)) return;
        for (const y of [-10, 10]) painter.block(y, gap, 1.5, 0, ink.amber);
      });
    }
    if (cursor) {
      painter.at(this.#centres[this.#breaker], () =>
        painter.brackets(width + 8, height + 10, cursor),
      );
    }
  }

  /** Up is on. Down uncovers a red flag. @type {(painter: Painter, up: number) => void} */
  #paintLever(painter, up) {
    const [width, thick] = [Math.max(this.#body.width * 0.65, 30), Math.min(this.#slot * 0.4, 20)];
    const travel = (this.#slot - thick) / 2;
    const [tip, light] = [travel * (1 - 2 * up), 0.55 + 0.45 * up];
    painter.block(-travel, width * 0.5, thick / 2, 0, tint(ink.red, 0.85 * (1 - up)));
    const stem = [1 - up, up].map((share) => steel(0.1 + 0.25 * share));
    painter.block(tip / 2, width * 0.38, Math.abs(tip) + 8, 2, ...stem);
    painter.block(tip + 7, width - 6, thick - 2, 0, veil(ink.black, 0.55));
    painter.block(tip, width, thick, 4, steel(light), steel(light * 0.6), steel(light * 0.3));
    for (const rib of [-4, 0, 4])
      painter.block(tip + rib, width * 0.7, 1.2, 0, veil(ink.black, 0.4));
    painter.at(point(0, -this.#ends), () => painter.lamp(tint(ink.green, up, ink.red), up));
  }
}
