// A patch bay: five cables, and five sockets whose marks keep changing. The cables run across a
// wide panel, and hang down an upright one.

import { format, words } from "../../kit/facts.js";
import { ink, tint } from "../colours.js";
import { Chart, distance, midway, point, within } from "./geometry.js";
import { Loom, range } from "./puzzles.js";

/** @import {Area, Point} from "./geometry.js" */
/** @import {Painter} from "./painter.js" */

const CABLES = range(Loom.SIZE);
const NAMES = ["triangle", "square", "circle", "diamond", "cross"];
const INKS = [ink.amber, ink.red, ink.green, ink.blue, ink.bone];
/** How near is near enough, to take hold of a plug or to push it home. */
const REACH = 50;
const MARK_OFFSET = 44;
const SHEATH = { drop: 1.5, width: 11, light: 0.36 };
const SHINE = { drop: 0, width: 5.5, light: 0.82 };

/** @param {number} cable */
const source = (cable) => point(0.115, 0.11 + 0.195 * cable);
/** @param {number} number */
const socket = (number) => point(0.885, source(number).y);

/** @type {(where: Point, points: Point[]) => number | null} */
function nearest(where, points) {
  const distances = points.map((each) => distance(each, where));
  const least = Math.min(...distances);
  return least < REACH ? distances.indexOf(least) % Loom.SIZE : null;
}

export class Cables {
  puzzle = new Loom(Math.random);
  hints = { brief: "Drag each plug to its mark.", full: words.blackbox.CABLES_HINT };
  choices = CABLES;
  chosen = 0;

  #panel;
  /** @type {{at: Point, from: number | null} | null} Where this press took a cable. */
  #taken = null;
  #lit = CABLES.map((number) => Number(this.puzzle.isRight(number)));
  #area = { left: 0, top: 0, width: 0, height: 0 };
  /** Of the jacks and plugs, which shrink where they would touch. */
  #scale = 1;
  #chart = new Chart([source(0), socket(4)], [source(0), socket(4)]);
  /** @type {{end: Point, belly: Point, swing: Point}[]} How each cable hangs just now. */
  #slack = [];

  /** @param {import("./panel.js").RepairPanel} panel */
  constructor(panel) {
    this.#panel = panel;
  }

  get manual() {
    const [choose, back] = this.#panel.upright ? ["Left and Right", "Up"] : ["Up and Down", "Left"];
    return format(words.blackbox.CABLES_MANUAL, { choose, back });
  }

  /** @type {(across: number, down: number) => void} */
  step(across, down) {
    const { x: along, y: sideways } = this.#panel.chart.turn(point(across, down));
    const { held } = this.puzzle;
    if (along > 0 && held === null && !this.#panel.settling) {
      this.#take(this.chosen);
    } else if (along < 0 && held !== null) {
      this.#drop(held);
    } else if (sideways) {
      this.chosen = (this.chosen + sideways + Loom.SIZE) % Loom.SIZE;
      this.#panel.sound("click");
    }
    this.#reachForRow();
  }

  enter() {
    if (this.puzzle.held === null) this.#take(this.chosen);
    else this.#plug(this.puzzle.held, this.chosen);
    this.#reachForRow();
  }

  /** A cable or, while one is held, a socket. @param {number} row */
  describe(row) {
    const loom = this.puzzle;
    if (loom.held !== null) {
      const has = loom.plugged[row];
      const filling = has === null ? "empty" : `has the ${NAMES[has]} cable`;
      const [cable, mark] = [NAMES[loom.held], NAMES[loom.marks[row]]];
      return format(words.blackbox.CABLE_HELD, { cable, mark, filling });
    }
    const cable = NAMES[row].replace(/./, (first) => first.toUpperCase());
    const number = loom.socketOf(row);
    if (number === null) return format(words.blackbox.CABLE_LOOSE, { cable });
    const verdict = loom.isRight(number) ? "right" : "wrong";
    return format(words.blackbox.CABLE_PLUGGED, { cable, verdict });
  }

  /** @param {Point} where */
  hover(where) {
    const near = this.puzzle.held === null ? this.#cableNear(where) : this.#socketNear(where);
    this.chosen = near ?? this.chosen;
  }

  /** @param {Point} where */
  press(where) {
    const cable = this.puzzle.held === null ? this.#cableNear(where) : null;
    this.#taken = cable === null ? null : { at: where, from: this.puzzle.socketOf(cable) };
    if (cable !== null) this.#take(cable);
  }

  /** @param {Point} where */
  release(where) {
    const { held } = this.puzzle;
    const tapped = this.#taken && distance(where, this.#taken.at) < REACH / 4;
    if (held === null || tapped) return; // A tap leaves the cable in the hand until the next.
    const number = this.#socketNear(where);
    if (number === null) this.#drop(held);
    else this.#plug(held, number);
  }

  cancel() {
    const from = this.#taken?.from ?? null;
    if (this.puzzle.held !== null && from !== null) this.puzzle.plug(from);
    this.puzzle.drop();
  }

  renewed() {
    for (const [number, cable] of this.puzzle.plugged.entries()) {
      if (cable === null) this.#panel.spark(this.#at(socket(number)));
    }
  }

  /** @param {number} cable */
  #take(cable) {
    this.#panel.sound(this.puzzle.socketOf(cable) === null ? "click" : "unplug");
    this.puzzle.take(cable);
  }

  /** @param {number} cable */
  #drop(cable) {
    this.puzzle.drop();
    this.chosen = cable;
    this.#panel.sound("click");
  }

  /** @type {(cable: number, number: number) => void} */
  #plug(cable, number) {
    this.puzzle.plug(number);
    this.chosen = cable;
    this.#panel.sound("plug");
    if (!this.puzzle.isRight(number)) {
      this.#panel.sound("trip");
      this.#panel.spark(this.#at(socket(number)));
    }
    this.#panel.checkWork();
  }

  #reachForRow() {
    const { x, y } = socket(this.chosen);
    this.#taken = null;
    this.#panel.hand = this.puzzle.held === null ? source(this.chosen) : point(x - 0.075, y);
  }

  /** @param {Point} where */
  #socketNear(where) {
    const sockets = CABLES.map((number) => this.#at(socket(number)));
    return nearest(where, sockets);
  }

  /** @param {Point} where */
  #cableNear(where) {
    const ends = CABLES.map((cable) => this.#end(cable));
    return nearest(where, [...ends, ...CABLES.map((cable) => this.#at(source(cable)))]);
  }

  /** @param {Point} place */
  #at(place) {
    return this.#chart.locate(place);
  }

  /** @param {number} cable */
  #end(cable) {
    if (cable === this.puzzle.held) return this.#at(this.#panel.hand);
    const number = this.puzzle.socketOf(cable);
    return number === null ? this.#loose(cable) : this.#at(socket(number));
  }

  /** Where a loose plug comes to rest. @param {number} cable */
  #loose(cable) {
    if (this.#panel.upright) return this.#at(point(0.42 + 0.1 * (cable % 2), source(cable).y));
    return this.#at(point(0.68 - 0.1 * cable, 0.93));
  }

  /**
   * It sags under its own weight, but never through the foot of the panel.
   * @type {(cable: number, end: Point) => Point}
   */
  #belly(cable, end) {
    const start = this.#at(source(cable));
    const { x, y } = midway(start, end);
    if (this.#panel.upright)
      return point(x, y + (end.y - start.y) * 0.07 * (((cable * 2) % 5) - 2));
    const floor = within(this.#area, 0, 0.99 - 0.008 * cable).y;
    const lowest = floor + Math.sqrt(Math.max((floor - start.y) * (floor - end.y), 0));
    const length = Math.min(this.#area.height, 0.55 * this.#area.width);
    return point(x, Math.min(y + length * (0.42 + 0.06 * ((cable * 2) % 5)), lowest));
  }

  /** @param {Area} area */
  layOut(area) {
    const { upright } = this.#panel;
    this.#area = area;
    this.#scale = Math.min((upright ? area.width : area.height) / 5 / 54, 1);
    const inset = (MARK_OFFSET + 24) * this.#scale;
    const [across, down] = upright ? [0.11, inset / area.height] : [inset / area.width, 0.11];
    const [first, last] = [within(area, across, down), within(area, 1 - across, 1 - down)];
    this.#chart = new Chart([source(0), socket(4)], [first, last], upright);
    this.#slack = CABLES.map((cable) => {
      const end = this.#end(cable);
      return { end, belly: this.#belly(cable, end), swing: point(0, 0) };
    });
    return this.#chart;
  }

  advance() {
    const panel = this.#panel;
    this.#lit = this.#lit.map((lit, number) =>
      panel.ease(lit, Number(this.puzzle.isRight(number))),
    );
    for (const [cable, slack] of this.#slack.entries()) {
      const share = cable !== this.puzzle.held || panel.mirror ? 0.55 : 0.99;
      slack.end = panel.glide(slack.end, this.#end(cable), share);
      const { belly, swing } = slack;
      const rest = this.#belly(cable, slack.end);
      for (const axis of /** @type {const} */ (["x", "y"])) {
        swing[axis] =
          0.62 ** panel.pace * swing[axis] + 0.32 * panel.pace * (rest[axis] - belly[axis]);
        belly[axis] += swing[axis] * panel.pace;
      }
      if (panel.calm || Math.hypot(swing.x, swing.y) + distance(rest, belly) < 0.6) {
        Object.assign(slack, { belly: rest, swing: point(0, 0) });
      } else {
        panel.keepMoving();
      }
    }
  }

  /**
   * That far out from a jack, towards its mark.
   * @type {(place: Point, offset: number) => Point}
   */
  #beside(place, offset) {
    const [jack, way] = [this.#at(place), this.#chart.turn(point(Math.sign(place.x - 0.5), 0))];
    return point(jack.x + way.x * offset * this.#scale, jack.y + way.y * offset * this.#scale);
  }

  /** @param {Painter} painter */
  paintFittings(painter) {
    const [scale, area, { upright, roomy }] = [this.#scale, this.#area, this.#panel];
    const [width, height] = upright ? [area.width - 6, 96 * scale] : [96 * scale, area.height];
    for (const column of [source, socket]) {
      painter.figure("strip", this.#beside(column(2), 20), { width, height });
      for (const row of CABLES) painter.figure("jack", this.#at(column(row)), {}, scale);
      for (const row of CABLES.slice(1)) {
        const between = this.#beside(midway(column(row - 1), column(row)), 58);
        painter.figure("screw", between, { radius: 3, turn: 50 * row }, scale);
      }
    }
    for (const cable of CABLES) {
      this.#paintMark(painter, source(cable), cable, 0);
      if (!upright) painter.figure("clip", this.#loose(cable));
    }
    const louvres = { width: area.width * (upright ? 0.22 : 0.115), count: upright ? 4 : 7 };
    for (const x of roomy || upright ? [0.36, 0.5, 0.64] : []) {
      const top = upright ? within(area, 2 * x - 0.5, 0.45) : within(area, x, 0.07);
      painter.figure("louvres", top, louvres);
    }
  }

  /** @param {Painter} painter */
  paint(painter) {
    const [{ held, marks }, scale] = [this.puzzle, this.#scale];
    for (const [n, cable] of marks.entries())
      this.#paintMark(painter, socket(n), cable, this.#lit[n]);
    const chosen = this.#beside((held === null ? source : socket)(this.chosen), 20);
    this.#panel.paintCursor(painter, chosen, this.#chart.turn(point(96, 52)), scale);
    // Loose plugs lie on top, where they can be seen, and the one in the hand above them.
    const depth = CABLES.map((n) => Number(n === held) + Number(this.puzzle.socketOf(n) === null));
    for (const cable of [...CABLES].sort((a, b) => depth[a] - depth[b])) {
      const [plug, start, { end }] = [`plug ${cable}`, this.#at(source(cable)), this.#slack[cable]];
      this.#paintCable(painter, cable, start);
      painter.part(plug, start, { marked: false, haloed: false }, scale);
      painter.part(plug, end, { marked: true, haloed: cable === held }, scale);
    }
  }

  /** @type {(painter: Painter, jack: Point, cable: number, power: number) => void} */
  #paintMark(painter, jack, cable, power) {
    painter.part(`mark ${cable}`, this.#beside(jack, MARK_OFFSET), { power }, this.#scale);
  }

  /**
   * It leans towards its belly: a parabola across a wide panel, and an S down an upright one.
   * @type {(painter: Painter, cable: number, start: Point) => void}
   */
  #paintCable(painter, cable, start) {
    const [{ context }, { belly, end }] = [painter, this.#slack[cable]];
    const sway = belly.x - midway(start, end).x;
    for (const { drop, width, light } of [SHEATH, SHINE]) {
      const [y, endY] = [belly.y + drop, end.y + drop];
      context.beginPath();
      context.moveTo(start.x, start.y + drop);
      if (this.#panel.upright)
        context.bezierCurveTo(start.x + sway, y, end.x + sway, y, end.x, endY);
      else context.quadraticCurveTo(belly.x, y, end.x, endY);
      painter.stroke(tint(INKS[cable], light, ink.black), width * this.#scale);
    }
  }
}
