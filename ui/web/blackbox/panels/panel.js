// What the panels share: the plate, the hand, and new work without end.

import { el } from "../../kit/dom.js";
import { format, words } from "../../kit/facts.js";
import { ink, tint } from "../colours.js";
import { Canvases } from "./canvases.js";
import { Chart, point } from "./geometry.js";
import { textSize } from "./painter.js";
import { clamp } from "./puzzles.js";

/** @import {Area, Point} from "./geometry.js" */
/** @import {Painter} from "./painter.js" */
/** @typedef {"click" | "plug" | "unplug" | "dial" | "breaker" | "trip" | "settle"} Sound */
/**
 * @typedef {object} Options
 * @property {string} title
 * @property {boolean} [mirror] The camera's picture of a panel takes snapshots in place of input.
 * @property {(name: Sound) => void} [onSound]
 * @property {(text: string) => void} [onTell] For a screen reader.
 * @property {() => boolean} [bySwipes] A swipe is then an arrow key, and a tap is Enter.
 * @property {() => void} [onStir] The snapshot may have changed.
 */
/** @typedef {{name: string, choice: number, work: () => void}} SpokenControl For a screen reader. */
/**
 * @typedef {object} Work What each kind of panel supplies.
 * @property {import("./puzzles.js").Puzzle} puzzle
 * @property {number[]} choices What the cursor can be on: the cables, dials or breakers.
 * @property {number} chosen
 * @property {{brief: string, full: string}} hints
 * @property {string} manual The whole instructions, for a screen reader.
 * @property {(area: Area) => Chart} layOut
 * @property {(painter: Painter) => void} paintFittings Whatever never changes.
 * @property {(painter: Painter) => void} paint
 * @property {() => void} advance Brings the picture one frame closer to the puzzle.
 * @property {(across: number, down: number) => void} step
 * @property {() => void} enter
 * @property {(choice: number) => string} describe For a player who can't see it.
 * @property {() => SpokenControl[]} [controls] There are always as many. Without it, each choice has one.
 * @property {(where: Point) => void} hover
 * @property {(where: Point) => void} press
 * @property {(where: Point) => void} [release]
 * @property {() => void} [cancel] The browser took the touch away.
 * @property {(pixels: number) => void} [wheel]
 * @property {() => void} [renewed]
 */

/** Easing and a cable's swing are given per this long, and scaled to each frame's length. */
const EASE_MS = 50;
const SPARK_MS = 380;
/** How long finished work stands: as long as the settling sound takes to reach its clunk. */
const SETTLE_MS = 700;
/** The largest number in a snapshot. */
const FULL = 1000;
/** The least that a layout needs, and the size past which it grows instead of spreading. */
const [TIGHT, ROOMY] = [point(320, 240), point(760, 400)];
const CORNERS = /** @type {[Point, Point]} */ ([point(0, 0), point(1, 1)]);

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A finger that moves fewer pixels than this has tapped. */
const SWIPE = 24;

let made = 0;

export class RepairPanel extends Canvases {
  /** A place. It can stray outside the working area, where a snapshot cannot. */
  hand = point(0.5, 0.5);
  chart = new Chart(CORNERS, CORNERS);
  /** The length of this frame, in `EASE_MS`. */
  pace = 1;
  /** Finished work can't be touched until the next appears. */
  settling = false;
  byTouch = matchMedia("(pointer: coarse)").matches;

  /** A button for each control, to go beside the panel. A screen reader swipes through them. */
  controls = el("div", { class: "unseen" });

  #options;
  #manual = el("span", { id: `panel-manual-${++made}`, hidden: true });
  #seenHand = this.hand;
  /** @type {{where: Point, age: number}[]} */
  #sparks = [];
  #moving = false;
  /** @type {number | null} The finger or mouse that is down. Any other is ignored. */
  #pointer = null;
  /** @type {Point | null} Where a swipe began, on the screen. */
  #swipe = null;

  /**
   * @param {Options} options
   * @param {new (panel: RepairPanel) => Work} Work
   */
  constructor(options, Work) {
    super();
    this.#options = options;
    this.mirror = options.mirror ?? false;
    this.work = new Work(this);
    const { element } = this;
    const name = options.title.replace(" //", ",").toLowerCase();
    element.append(this.#manual);
    element.setAttribute("role", this.mirror ? "img" : "application");
    element.setAttribute("aria-label", `Repair panel: ${name}`);
    element.setAttribute("aria-describedby", this.#manual.id);
    if (this.mirror) return;
    this.#listen();
    this.controls.append(...this.#controls().map((_, index) => this.#unseenButton(index)));
    this.#nameTheButtons();
  }

  snapshot() {
    const hand = [this.hand.x, this.hand.y].map((share) => Math.round(clamp(share, 0, 1) * FULL));
    return [...hand, ...this.work.puzzle.numbers()];
  }

  /** @param {number[] | undefined} values */
  showSnapshot(values) {
    if (!Array.isArray(values)) return;
    const [x, y, ...numbers] = values;
    const whole = values.every((n) => Number.isInteger(n) && n >= 0 && n <= FULL);
    if (whole && this.work.puzzle.restore(numbers)) {
      this.hand = point(x / FULL, y / FULL);
      this.wake();
    }
  }

  // What each kind may use.

  get upright() {
    return this.width < 1.25 * this.height;
  }

  /** It has room for the window's margins and ornaments. */
  get roomy() {
    return this.width > 0.8 * ROOMY.x && this.height > 0.9 * ROOMY.y;
  }

  /** Whether to mark what the next key or click will work. A finger needs no mark. */
  get hasCursor() {
    return !this.mirror && !this.byTouch;
  }

  /** @type {(painter: Painter, centre: Point, size: Point, zoom?: number) => void} */
  paintCursor(painter, centre, { x: width, y: height }, zoom) {
    const focused = document.activeElement === this.element;
    if (this.hasCursor) painter.figure("cursor", centre, { width, height, focused }, zoom);
  }

  /** @param {Sound} name */
  sound(name) {
    this.#options.onSound?.(name);
  }

  /** One frame's step towards what is wanted. */
  ease(/** @type {number} */ shown, /** @type {number} */ wanted, share = 0.65, near = 0.01) {
    const gap = (wanted - shown) * (1 - share) ** this.pace;
    if (Math.abs(gap) < near || this.calm) return wanted;
    this.keepMoving();
    return wanted - gap;
  }

  /** @type {(shown: Point, wanted: Point, share: number) => Point} */
  glide({ x, y }, wanted, share) {
    return point(this.ease(x, wanted.x, share, 0.2), this.ease(y, wanted.y, share, 0.2));
  }

  keepMoving() {
    this.#moving = true;
  }

  /** @param {Point} where */
  spark(where) {
    if (!this.calm && this.width) this.#sparks.push({ where, age: 0 });
  }

  checkWork() {
    if (this.settling || !this.work.puzzle.solved) return;
    this.settling = true;
    this.sound("settle");
    setTimeout(() => this.signal.aborted || this.#renew(), SETTLE_MS);
  }

  #renew() {
    this.settling = false;
    this.work.puzzle.renew();
    this.work.renewed?.();
    this.#stir();
    this.#nameTheButtons();
    if (this.element.parentElement?.contains(document.activeElement)) {
      const chosen = this.work.describe(this.work.chosen);
      this.#options.onTell?.(format(words.blackbox.RENEWED, { chosen }));
    }
  }

  #stir() {
    this.wake();
    this.#options.onStir?.();
  }

  // Input.

  #listen() {
    const { element, work } = this;
    /** @type {<K extends keyof HTMLElementEventMap>(type: K, act: (event: HTMLElementEventMap[K]) => void) => void} */
    const on = (type, act) => element.addEventListener(type, act, { passive: false });
    element.tabIndex = 0;
    on("keydown", (event) => this.#key(event));
    on("pointerdown", (event) => {
      if (this.#pointer !== null || event.button !== 0) return;
      this.#pointer = event.pointerId;
      element.setPointerCapture(event.pointerId);
      element.focus({ preventScroll: true });
      const swiping = event.pointerType === "touch" && this.#options.bySwipes?.();
      this.#swipe = swiping ? point(event.clientX, event.clientY) : null;
      if (swiping) return;
      const where = this.#follow(event);
      if (!this.settling) work.press(where);
    });
    on("pointermove", (event) => {
      const hovering = this.#pointer === null && event.pointerType !== "touch";
      if (hovering || (event.pointerId === this.#pointer && !this.#swipe)) this.#follow(event);
    });
    on("pointerup", (event) => {
      if (event.pointerId !== this.#pointer) return;
      this.#pointer = null;
      if (this.#swipe) return this.#swiped(this.#swipe, event);
      work.release?.(this.#follow(event));
      this.#nameTheButtons();
    });
    on("lostpointercapture", (event) => event.pointerId === this.#pointer && this.#cancel());
    on("pointercancel", (event) => event.pointerId === this.#pointer && this.#cancel());
    on("wheel", (event) => {
      if (!work.wheel || event.ctrlKey) return;
      event.preventDefault();
      work.wheel(event.deltaY);
      this.#stir();
    });
    // Safari zooms on a double tap, and magnifies under a resting finger, whatever the style says.
    on("touchstart", (event) => event.cancelable && event.preventDefault());
    on("contextmenu", (event) => event.preventDefault());
    on("focus", () => this.wake());
    on("blur", () => this.wake());
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const arrow = ARROWS[event.key];
    const chord = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (chord || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!arrow && event.repeat) return; // A held key would make the lamps flash.
    this.#stepOrEnter(arrow);
  }

  /** @param {Point} from @param {PointerEvent} event */
  #swiped(from, event) {
    const [across, down] = [event.clientX - from.x, event.clientY - from.y];
    if (Math.hypot(across, down) < SWIPE) this.#stepOrEnter();
    else if (Math.abs(across) > Math.abs(down)) this.#stepOrEnter([Math.sign(across), 0]);
    else this.#stepOrEnter([0, Math.sign(down)]);
  }

  /** @param {[number, number]} [arrow] */
  #stepOrEnter(arrow) {
    this.byTouch = false;
    if (arrow) this.work.step(...arrow);
    else if (!this.settling) this.work.enter();
    this.#tell();
  }

  /** @returns {SpokenControl[]} */
  #controls() {
    const { work } = this;
    const enter = () => work.enter();
    return (
      work.controls?.() ??
      work.choices.map((choice) => ({ name: work.describe(choice), choice, work: enter }))
    );
  }

  /** @param {number} index */
  #unseenButton(index) {
    const onclick = () => {
      const { choice, work } = this.#controls()[index];
      if (!this.settling) {
        this.work.chosen = choice;
        work();
      }
      this.#tell();
    };
    return el("button", { tabindex: -1, onclick });
  }

  #nameTheButtons() {
    for (const [index, { name }] of this.#controls().entries()) {
      this.controls.children[index].setAttribute("aria-label", name);
    }
  }

  #tell() {
    this.#stir();
    this.#nameTheButtons();
    this.#options.onTell?.(
      this.settling ? words.blackbox.SOLVED : this.work.describe(this.work.chosen),
    );
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const box = this.element.getBoundingClientRect();
    const where = point((event.clientX - box.x) / this.unit, (event.clientY - box.y) / this.unit);
    const inside = point(clamp(where.x, 14, this.width - 14), clamp(where.y, 14, this.height - 14));
    this.hand = this.chart.placeOf(inside);
    this.byTouch = event.pointerType === "touch";
    this.work.hover(where);
    this.#stir();
    return where;
  }

  #cancel() {
    if (this.#pointer === null) return;
    this.#pointer = null;
    this.work.cancel?.();
    this.#stir();
  }

  // The picture.

  /** @type {(width: number, height: number) => number} */
  unitFor(width, height) {
    const fit = (/** @type {Point} */ size) => Math.min(width / size.x, height / size.y);
    return Math.max(fit(ROOMY), Math.min(fit(TIGHT), 1));
  }

  layOut() {
    const [side, above, below] = this.roomy ? [36, 38, 34] : [6, 18, this.#hasFoot ? 18 : 8];
    const [top, foot] = [above + textSize(), below + this.#footLines.length * textSize()];
    const area = {
      left: side,
      top,
      width: this.width - 2 * side,
      height: this.height - top - foot,
    };
    if (this.unit < 0.6) Object.assign(area, { top: 8, height: this.height - 16 }); // No words fit.
    this.chart = this.work.layOut(area);
    this.#seenHand = this.chart.locate(this.hand);
    this.#manual.textContent = this.mirror ? words.blackbox.ON_CAMERA : this.work.manual;
  }

  get #hasFoot() {
    return !this.mirror && this.height > 0.9 * ROOMY.y;
  }

  get #hint() {
    return this.roomy && !this.byTouch ? this.work.hints.full : this.work.hints.brief;
  }

  /** The hint, wrapped between words. A letter of our typeface is 0.6 as wide as it is high. */
  get #footLines() {
    const letters = Math.floor((this.width - (this.roomy ? 84 : 28)) / (0.6 * textSize()));
    return (
      (this.#hasFoot && this.#hint.match(new RegExp(`\\S.{0,${letters - 1}}(?= |$)`, "g"))) || []
    );
  }

  /** @param {Painter} painter */
  paintBackdrop(painter) {
    const { width, height, roomy } = this;
    const [cut, right, foot] = [9, width - 0.5, height - 0.5];
    const outline = new Path2D(`M${cut} .5H${right}V${foot - cut}l${-cut} ${cut}H.5V${cut}z`);
    painter.context.save();
    painter.context.clip(outline);
    painter.figure("plate", point(width / 2, height / 2), { width, height, roomy });
    painter.context.restore();
    painter.context.strokeStyle = tint(ink.dim, 0.25, ink.plate);
    painter.context.stroke(outline);

    const [left, head] = roomy ? [42, 16 + textSize() / 2] : [14, 10 + textSize() / 2];
    const heading = this.mirror || this.#hasFoot ? this.#options.title : this.#hint;
    painter.engrave(point(left, head), heading, "left", width - 2 * left - (roomy ? 96 : 0));
    for (const [n, line] of this.#footLines.reverse().entries()) {
      painter.engrave(point(left, height - head - n * textSize()), line, "left");
    }
    this.work.paintFittings(painter);
  }

  /** @param {number} length */
  advance(length) {
    this.pace = Math.min(length / EASE_MS, 1); // A longer step would make a swing grow.
    for (const burst of this.#sparks) burst.age += length / SPARK_MS;
    this.#sparks = this.#sparks.filter((burst) => burst.age < 1);
    this.#moving = this.#sparks.length > 0;
    if (this.mirror) this.#seenHand = this.glide(this.#seenHand, this.chart.locate(this.hand), 0.5);
    this.work.advance();
    return this.#moving;
  }

  /** @param {Painter} painter */
  paint(painter) {
    this.work.paint(painter);
    for (const { where, age } of this.#sparks) painter.figure("sparks", where, { age });
    if (this.mirror) painter.figure("heat", this.#seenHand);
  }
}
