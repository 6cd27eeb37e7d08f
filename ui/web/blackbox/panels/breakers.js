// Two buses of breakers, each of which throws its neighbours.

import { format, words } from "../../kit/facts.js";
import { Chart, midway, point, within } from "./geometry.js";
import { Bank, range } from "./puzzles.js";

/** @import {Area, Point} from "./geometry.js" */
/** @import {Painter} from "./painter.js" */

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
  choices = BREAKERS;
  chosen = 0;

  #panel;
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
    const row = this.puzzle.row((rowOf(this.chosen) + down + Bank.ROWS) % Bank.ROWS);
    this.chosen = row[(columnOf(this.chosen) + across + Bank.COLUMNS) % Bank.COLUMNS];
    this.#panel.hand = place(this.chosen);
    this.#panel.sound("click");
  }

  enter() {
    this.#panel.hand = place(this.chosen);
    this.#throw();
  }

  /** @param {number} breaker */
  describe(breaker) {
    const { on } = this.puzzle;
    const off = this.puzzle.row(rowOf(breaker)).filter((other) => !on[other]);
    const columns = off.map((other) => columnOf(other) + 1).join(", ") || "none";
    const state = on[breaker] ? "on" : "off";
    return format(words.blackbox.BREAKER, { breaker: label(breaker), state, off: columns });
  }

  /** @param {Point} where */
  hover(where) {
    this.chosen = this.#breakerAt(where) ?? this.chosen;
  }

  /** @param {Point} where */
  press(where) {
    if (this.#breakerAt(where) !== undefined) this.#throw();
  }

  #throw() {
    const [bank, breaker, panel] = [this.puzzle, this.chosen, this.#panel];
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

  /** @param {Area} area */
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
      const share = breaker === this.chosen ? 0.9 : 0.75; // The neighbours follow.
      return this.#panel.ease(up, Number(this.puzzle.on[breaker]), share);
    });
  }

  /** @param {Painter} painter */
  paintFittings(painter) {
    const [{ height }, { roomy }] = [this.#body, this.#panel];
    const length = this.#pitch.x * Bank.COLUMNS + (roomy ? 28 : 2);
    for (const row of range(Bank.ROWS)) {
      painter.figure("bus", this.#centres[this.puzzle.row(row)[3]], { length, height, roomy });
    }
    for (const [breaker, { x, y }] of this.#centres.entries()) {
      painter.figure("breaker", { x, y }, this.#body);
      painter.engrave(point(x, y + height / 2 - Math.min(0.13 * height, 16)), label(breaker));
    }
  }

  /** @param {Painter} painter */
  paint(painter) {
    const [{ width, height }, panel] = [this.#body, this.#panel];
    for (const [breaker, centre] of this.#centres.entries()) {
      const up = this.#up[breaker];
      const lever = (own = painter) => own.figure("lever", centre, { width, height, up });
      const box = { centre, width: this.#pitch.x, height: height + 24 };
      if (up % 1) lever();
      else painter.stamp(`lever ${up}`, "", box, lever);
      if (!columnOf(breaker)) continue;
      painter.figure("link", midway(this.#centres[breaker - 1], centre), {
        width: this.#pitch.x - width,
        live: Math.min(this.#up[breaker - 1], up),
        chosen: panel.hasCursor && [breaker - 1, breaker].includes(this.chosen),
      });
    }
    panel.paintCursor(painter, this.#centres[this.chosen], point(width + 8, height + 10));
  }
}
