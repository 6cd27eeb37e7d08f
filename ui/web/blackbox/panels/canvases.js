// A picture that fills its box, at the device's pixel ratio, and draws frames only while it moves.

import { el } from "../../kit/dom.js";
import { SETTING_CHANGED } from "../../kit/settings.js";
import { fetchedCabin } from "../moments/cabin.js";
import { figures, Painter, TYPEFACE } from "./painter.js";

/** Milliseconds. A longer stall is skipped. */
const LONGEST_FRAME = 250;
const USUAL_FRAME = 1000 / 60;

/** What never changes is painted once, on a canvas behind the one that each frame repaints. */
export class Canvases {
  element = el("div", { class: "canvases" });
  /** In the picture's own units, each of which is `unit` CSS pixels. They are 0 while hidden. */
  width = 0;
  height = 0;
  unit = 1;

  #back = new Painter();
  #front = new Painter();
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #observer = new ResizeObserver(() => this.#measure());
  #life = new AbortController();
  #request = 0;
  /** @type {number | null} */
  #drawnAt = null;

  constructor() {
    for (const { canvas } of [this.#back, this.#front]) {
      canvas.setAttribute("aria-hidden", "true");
      this.element.append(canvas);
    }
    this.#observer.observe(this.element);
    this.#watchDensity();
    this.#reducedMotion.addEventListener("change", () => this.wake(), { signal: this.signal });
    const repaint = () => this.#measure();
    addEventListener(SETTING_CHANGED, repaint, { signal: this.signal });
    if (!figures.plate) fetchedCabin.then(repaint);
    if (!document.fonts.check(`1em ${TYPEFACE}`)) {
      document.fonts.load(`1em ${TYPEFACE}`).then(repaint, repaint);
    }
  }

  /** The player has asked for less motion. */
  get calm() {
    return this.#reducedMotion.matches;
  }

  /** Aborted when this is destroyed. */
  get signal() {
    return this.#life.signal;
  }

  /** Something has changed: draws frames until the picture is still again. */
  wake() {
    if (this.width) this.#request ||= requestAnimationFrame((now) => this.#frame(now));
  }

  destroy() {
    this.#life.abort();
    this.#observer.disconnect();
    this.element.remove();
    this.#measure(); // Frees the canvases now: an iPhone allows a page only so many megabytes.
  }

  // What each picture supplies.

  /** @type {(width: number, height: number) => number} */
  unitFor(_width, _height) {
    return 1;
  }

  /** Works out whatever depends on the size. */
  layOut() {}

  /** @param {Painter} _painter */
  paintBackdrop(_painter) {}

  /** Moves on by that many milliseconds, and says whether there is further to go. */
  advance(/** @type {number} */ _length) {
    return false;
  }

  /** @param {Painter} _painter */
  paint(_painter) {}

  #measure() {
    const { clientWidth, clientHeight } = this.element;
    const [width, height] = clientWidth && clientHeight ? [clientWidth, clientHeight] : [0, 0];
    this.unit = this.unitFor(width, height) || 1;
    this.width = width / this.unit;
    this.height = height / this.unit;
    for (const painter of [this.#back, this.#front]) painter.resize(width, height, this.unit);
    if (!width) return;
    this.layOut();
    this.paintBackdrop(this.#back);
    this.paint(this.#front);
    this.wake();
  }

  /** A window can move to another display, and keep its size. */
  #watchDensity() {
    const changed = () => {
      this.#measure();
      this.#watchDensity();
    };
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", changed, { once: true, signal: this.signal });
  }

  /** @param {number} now */
  #frame(now) {
    const length = this.#drawnAt === null ? USUAL_FRAME : now - this.#drawnAt;
    this.#request = 0;
    this.#drawnAt = null;
    if (!this.width) return;
    if (this.advance(Math.min(length, LONGEST_FRAME))) {
      this.#drawnAt = now;
      this.wake();
    }
    this.#front.clear();
    this.paint(this.#front);
  }
}
