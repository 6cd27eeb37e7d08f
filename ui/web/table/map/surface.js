// The map itself, which turns fingers, a mouse or keys into presses, drags and strokes.

import { el } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { Camera } from "./camera.js";
import { Drawing, RULER } from "./drawing.js";
import { named, square } from "./squares.js";

/** @import {Square} from "./squares.js" */
/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Listener
 * @property {(square: Square, byMouse: boolean) => void} pressed
 * @property {() => void} dropped A drag or a stroke has ended.
 * @property {() => void} pointed The pointer has changed, and nothing is to be sent yet.
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1, "=": 1, "-": -1 };
const ZOOM_STEP = 1.3;
/** A map that is not legible whole starts at the usual size, with only a part in view. */
const [LEGIBLE_CELL, USUAL_CELL] = [22, 30];
/** How far a finger may slip, and still have tapped. */
const SLIP = 8;
/** A finger that lands this near a unit that it can lift has it, however small the squares. */
const FINGERTIP = 22;

export class Surface {
  camera = new Camera();

  #pointer;
  #listener;
  /** @type {Map<number, Point>} The fingers, or the mouse, that are down. */
  #contacts = new Map();
  /** @type {Point | null} Where a press began, for as long as it may still be a tap. */
  #down = null;
  /** Until the player pans or zooms, the camera chooses for itself. */
  #untouched = true;

  /**
   * @param {import("./pointer.js").Pointer} pointer @param {Listener} listener
   * @param {import("../pictures.js").Gallery} show
   */
  constructor(pointer, listener, show) {
    this.#pointer = pointer;
    this.#listener = listener;
    this.drawing = new Drawing(this.camera, pointer, show);
    const attributes = {
      class: "map-surface",
      role: "application",
      tabindex: 0,
      "aria-label": "Map",
      "aria-description": words.table.MAP_KEYS,
      onpointerdown: this.#onDown,
      onpointermove: this.#onMove,
      onpointerup: this.#onUp,
      onpointercancel: this.#onUp,
      onclick: this.#onClick,
      onwheel: this.#onWheel,
      onkeydown: this.#onKey,
      onkeyup: this.#onKeyUp,
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    };
    this.element = el("div", attributes, this.drawing.element);
    new ResizeObserver(() => this.#frame()).observe(this.element);
  }

  /** Brings what matters now into view. */
  follow() {
    const [camera, { ground }] = [this.camera, this.#pointer.map];
    const [columns, rows] = [ground[0]?.length ?? 1, ground.length];
    if (columns !== camera.columns || rows !== camera.rows) {
      [camera.columns, camera.rows, this.#untouched] = [columns, rows, true];
      this.#pointer.letGo();
    }
    if (!this.#pointer.dragging) this.#frame(true);
  }

  #frame(following = false) {
    const [camera, { clientWidth, clientHeight }] = [this.camera, this.element];
    if (!clientWidth) return; // It is on another tab, and is framed when that is shown.
    [camera.width, camera.height] = [clientWidth - RULER, Math.max(clientHeight - RULER, 1)];
    const usual = camera.whole >= LEGIBLE_CELL ? camera.whole : USUAL_CELL;
    camera.zoom(this.#untouched ? usual : camera.cell);
    if (following || this.#untouched) camera.show(this.#pointer.interest(), LEGIBLE_CELL);
    this.drawing.place();
  }

  /** @param {number} steps @param {Point} [about] */
  zoom(steps, about) {
    this.camera.zoom(this.camera.cell * ZOOM_STEP ** steps, about?.x, about?.y);
    this.#pan(0, 0);
  }

  /** @param {number} across @param {number} down */
  #pan(across, down) {
    this.camera.pan(across, down);
    this.#untouched = false;
    this.drawing.place();
  }

  /** @param {MouseEvent} event */
  #pointOf(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: event.clientX - left - RULER, y: event.clientY - top - RULER };
  }

  /** @param {Point} point */
  #squareAt({ x, y }) {
    return this.camera.squareAt(x, y);
  }

  #onDown = (/** @type {PointerEvent} */ event) => {
    const at = this.#pointOf(event);
    if (event.isPrimary) this.#contacts.clear();
    this.#contacts.set(event.pointerId, at);
    this.element.setPointerCapture(event.pointerId);
    this.#down = this.#contacts.size === 1 && event.button === 0 ? at : null;
    if (this.#contacts.size > 1) {
      this.#cancel();
    } else if (this.#down && this.#pointer.brush) {
      [this.#pointer.dragging, this.#pointer.stroke] = [true, new Set()];
      this.#pointer.paintTo(this.#squareAt(at));
      this.#listener.pointed();
    }
  };

  #onMove = (/** @type {PointerEvent} */ event) => {
    const [at, last] = [this.#pointOf(event), this.#contacts.get(event.pointerId)];
    if (!last) return;
    if (this.#down && !this.#pointer.dragging) {
      if (apart(at, this.#down) < SLIP) return;
      this.#beginDrag(this.#down, event.pointerType === "touch");
    }
    const other = [...this.#contacts].find(([id]) => id !== event.pointerId)?.[1];
    this.#contacts.set(event.pointerId, at);
    if (other) {
      const growth = apart(at, other) / (apart(last, other) || 1);
      this.camera.zoom(this.camera.cell * growth, (last.x + other.x) / 2, (last.y + other.y) / 2);
      this.#pan((at.x - last.x) / 2, (at.y - last.y) / 2);
    } else if (!this.#pointer.dragging) {
      this.#pan(at.x - last.x, at.y - last.y);
    } else {
      if (this.#pointer.brush) this.#pointer.paintTo(this.#squareAt(at));
      else this.#pointer.point(this.#squareAt(at));
      this.#listener.pointed();
    }
  };

  /**
   * From a unit that can be lifted it carries that unit, and from anywhere else it pans.
   * @param {Point} from @param {boolean} finger
   */
  #beginDrag(from, finger) {
    const [pointer, start] = [this.#pointer, this.#squareAt(from)];
    const { left, top, cell } = this.camera;
    const underFinger = pointer.map.tokens.find((token) => {
      const { x, y } = named(token.square);
      const centre = { x: left + (x + 0.5) * cell, y: top + (y + 0.5) * cell };
      return finger && token.id === pointer.aim?.unit && apart(from, centre) < FINGERTIP;
    });
    const near = [start && pointer.tokenAt(start), underFinger];
    const token = near.find((each) => each && pointer.canLift(each));
    if (token) [pointer.dragging, pointer.held, pointer.carrying] = [true, token.id, true];
    this.#down = null;
  }

  #onUp = (/** @type {PointerEvent} */ event) => {
    if (!this.#contacts.delete(event.pointerId)) return;
    const tapped = this.#down && this.#squareAt(this.#down);
    this.#down = null;
    if (event.type === "pointercancel") this.#cancel();
    else if (this.#pointer.dragging) this.#listener.dropped();
    else if (tapped) this.#listener.pressed(tapped, event.pointerType === "mouse");
  };

  #cancel() {
    if (this.#pointer.dragging) this.#pointer.letGo();
    this.#pointer.dragging = false;
    this.#listener.pointed();
  }

  /** A screen reader presses a unit with no pointer. */
  #onClick = (/** @type {MouseEvent} */ event) => {
    const piece = event.target instanceof Element && event.target.closest("[data-square]");
    const name = piece && event.detail === 0 && piece.getAttribute("data-square");
    if (name) this.#listener.pressed(named(name), false);
  };

  #onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    this.zoom(Math.max(-1, Math.min(-event.deltaY / 200, 1)), this.#pointOf(event));
  };

  #onKey = (/** @type {KeyboardEvent} */ event) => {
    const [pointer, arrow, zoom] = [this.#pointer, ARROWS[event.key], ZOOMS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      this.#step(...arrow, event.shiftKey);
    } else if (zoom) {
      this.zoom(zoom);
    } else if (event.key === "Enter" && pointer.cursor && !event.repeat) {
      this.#listener.pressed(pointer.cursor, false);
    } else if (event.key === "Escape" && !pointer.aiming && (pointer.cursor || pointer.brush)) {
      pointer.brush = "";
      pointer.letGo();
      this.#cancel();
    } else {
      return;
    }
    event.preventDefault();
  };

  #onKeyUp = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Shift" && this.#pointer.dragging && this.#pointer.brush)
      this.#listener.dropped();
  };

  /**
   * The first press of an arrow finds the unit whose turn it is.
   * @param {number} across @param {number} down @param {boolean} painting
   */
  #step(across, down, painting) {
    const [pointer, start] = [this.#pointer, this.#pointer.cursor];
    const to = start
      ? this.camera.nearest(start.x + across, start.y + down)
      : (pointer.interest()[0] ?? square(0, 0));
    if (painting && pointer.brush) {
      if (!pointer.dragging)
        [pointer.dragging, pointer.stroke] = [true, new Set([(start ?? to).name])];
      pointer.stroke.add(to.name);
    }
    pointer.point(to);
    this.camera.show([to], LEGIBLE_CELL);
    this.#listener.pointed();
  }
}

/** @param {Point} a @param {Point} b */
function apart(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
