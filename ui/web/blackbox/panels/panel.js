// What the panels share: the plate, the hand, and new work without end.

import { format, words } from "../../kit/facts.js";
import { ink, point } from "./hardware.js";
import { clamp } from "./puzzles.js";
import { Surface } from "./surface.js";
import { Chart } from "./work.js";

/** @typedef {import("./hardware.js").Point} Point */
/** @typedef {import("./hardware.js").Painter} Painter */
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

export class RepairPanel extends Surface {
  /** A place. It can stray outside the working area, where a snapshot cannot. */
  hand = point(0.5, 0.5);
  chart = new Chart(CORNERS, CORNERS);
  /** The length of this frame, in `EASE_MS`. */
  pace = 1;
  /** Finished work can't be touched until the next appears. */
  settling = false;
  byTouch = matchMedia("(pointer: coarse)").matches;

  /** A button for each control, to go beside the panel. A screen reader swipes through them. */
  controls = Object.assign(document.createElement("div"), { className: "unseen" });

  #options;
  #manual = document.createElement("span");
  #seenHand = this.hand;
  /** @type {{where: Point, age: number}[]} */
  #sparks = [];
  #moving = false;
  /** @type {number | null} The finger or mouse that is down. Any other is ignored. */
  #pointer = null;
  /** @type {Point | null} Where a swipe began, on the screen. */
  #swipe = null;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];

  /**
   * @param {Options} options
   * @param {new (panel: RepairPanel) => import("./work.js").Work} Work
   */
  constructor(options, Work) {
    super();
    this.#options = options;
    this.mirror = options.mirror ?? false;
    this.work = new Work(this);
    const { element } = this;
    const name = options.title.replace(" //", ",").toLowerCase();
    element.append(Object.assign(this.#manual, { id: `panel-manual-${++made}`, hidden: true }));
    element.setAttribute("role", this.mirror ? "img" : "application");
    element.setAttribute("aria-label", `Repair panel: ${name}`);
    element.setAttribute("aria-describedby", this.#manual.id);
    if (this.mirror) return;
    this.#listen();
    this.#buttons = this.work.controls().map((_, index) => this.#unseenButton(index));
    this.controls.append(...this.#buttons);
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

  /** The colour of the corners around what the next key or click will work. A finger has none. */
  get cursor() {
    if (this.mirror || this.byTouch) return null;
    return document.activeElement === this.element ? ink.amber : ink.metal;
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
      this.#options.onTell?.(format(words.blackbox.RENEWED, { chosen: this.work.describe() }));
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
    Object.assign(element.style, {
      cursor: "pointer",
      touchAction: "none",
      userSelect: "none",
      webkitUserSelect: "none",
      webkitTapHighlightColor: "transparent",
    });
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

  /** @param {number} index */
  #unseenButton(index) {
    const button = Object.assign(document.createElement("button"), { tabIndex: -1 });
    button.addEventListener("click", () => {
      if (!this.settling) this.work.controls()[index].work();
      this.#tell();
    });
    return button;
  }

  #nameTheButtons() {
    const controls = this.work.controls();
    for (const [index, button] of this.#buttons.entries()) {
      button.setAttribute("aria-label", controls[index].name);
    }
  }

  #tell() {
    this.#stir();
    this.#nameTheButtons();
    this.#options.onTell?.(this.settling ? words.blackbox.SOLVED : this.work.describe());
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
    const [side, top, foot] = this.roomy ? [36, 50, 46] : [6, 30, this.#hasFoot ? 30 : 8];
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

  /** @param {Painter} painter */
  paintBackdrop(painter) {
    const { width, height, roomy, work } = this;
    const [left, head] = roomy ? [42, 22] : [14, 16];
    const hint = roomy && !this.byTouch ? work.hints.full : work.hints.brief;
    const heading = this.mirror || this.#hasFoot ? this.#options.title : hint;
    painter.plate(width, height);
    painter.engrave(point(left, head), heading, "left", width - 2 * left);
    if (this.#hasFoot) painter.engrave(point(left, height - head), hint, "left", width - 2 * left);
    if (roomy) {
      for (const x of [19, width - 19]) {
        for (const y of [21, height - 21]) painter.screw(point(x, y), 7);
      }
      painter.at(point(width - 36, head), () => painter.hazard(6));
    }
    work.paintFittings(painter);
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
    for (const { where, age } of this.#sparks) {
      painter.at(where, () => painter.sparks(where.x + where.y, age));
    }
    if (this.mirror) {
      painter.at(this.#seenHand, () => {
        painter.glow(65, ink.amber, 0.45); // The camera sees a hand as a patch of warmth.
        painter.ring(22, ink.bone, 3);
      });
    }
  }
}
