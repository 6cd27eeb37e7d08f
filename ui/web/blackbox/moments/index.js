// Plays each moment's film over the scene: the twin of projector.py.
//
// The film's light is added to what is there, so nothing under it is hidden. A busy part of the
// scene is dimmed to make room, except for whatever can be pressed or typed in. A scene that has a
// picture keeps that film's last frame.

import { announce, calm, el } from "../../kit/dom.js";
import { ink } from "../colours.js";
import { contextOf, paintFrame, value } from "./painter.js";

/** @import {Film} from "wire/film" */

const VEIL = 0.92;
/** A larger screen gets a softer picture, at the same pace. */
const MOST_PIXELS = 1_000_000;
const SPARED = "button, input, textarea";
/** The room for a line of words. */
const FOOT = 56;

/**
 * As much of some elements, one above another, as is in sight and below their clock.
 * @param {Element[]} elements
 */
function roomIn(elements) {
  const [element] = elements;
  let { left, top, right } = element.getBoundingClientRect();
  let { bottom } = elements[elements.length - 1].getBoundingClientRect();
  top = element.querySelector("[role=timer]")?.getBoundingClientRect().bottom ?? top;
  for (let outer = element.parentElement; outer; outer = outer.parentElement) {
    if (getComputedStyle(outer).overflow === "visible") continue;
    const box = outer.getBoundingClientRect();
    [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
  }
  return new DOMRect(left, top, right - left, Math.max(bottom - top, 0));
}

/** @type {(canvas: HTMLCanvasElement, width: number, height: number) => void} */
function resize(canvas, width, height) {
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
}

class Projector {
  /** @type {Record<string, Film>} */
  #films = {};
  #veil = el("canvas", { class: "moment", "aria-hidden": true });
  #light = el("canvas", { class: "moment moment-light", "aria-hidden": true });
  #words = el("p", { class: "moment moment-words", "aria-hidden": true });
  #layers = [this.#veil, this.#light, this.#words];
  #scene = "";
  /** @type {string | undefined} */
  #picture;
  #request = 0;

  constructor() {
    // Without them, a moment is still heard and told.
    fetch(new URL("films.json", import.meta.url))
      .then(async (response) => Object.assign(this.#films, await response.json()))
      .then(() => this.#rest())
      .catch(() => {});
    addEventListener("resize", () => this.#rest());
  }

  /**
   * Call it whenever the scene has been drawn.
   * @param {readonly {picture?: string | null, words?: string}[]} happenings Those that are news.
   * @param {{kind: string, dark?: boolean, picture?: string}} scene A dark one's film fills the
   *   screen.
   * @param {Element[] | undefined} canvas Where a film can play, if this scene can have one.
   */
  follow(happenings, scene, canvas) {
    if (scene.kind !== this.#scene) this.stop(); // A pause, for one, ends the film.
    [this.#scene, this.#picture] = [scene.kind, scene.picture];
    for (const { picture, words = "" } of happenings) {
      if (!picture || !canvas) continue;
      if (words) announce(words);
      const film = this.#films[picture];
      if (film) this.#play(film, words, scene.dark ? null : canvas);
    }
    if (!this.#light.isConnected) this.#rest(); // The film was missed, or a pause has ended.
  }

  /**
   * Stops the film for the camera's own picture, and gives the room that a film would have had.
   * @param {Element[] | undefined} canvas
   */
  makeWay(canvas) {
    this.stop();
    return canvas && roomIn(canvas);
  }

  get playing() {
    return this.#request !== 0;
  }

  stop() {
    this.#picture = undefined;
    this.#clear();
  }

  #clear() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    for (const layer of this.#layers) layer.remove();
    for (const canvas of [this.#veil, this.#light]) resize(canvas, 0, 0);
  }

  /** Shows the scene's picture, if it has one and no film is playing. */
  #rest() {
    const film = this.#films[this.#picture ?? ""];
    if (!film || this.playing) return;
    document.body.append(this.#light);
    this.#show(film, calm() ? film.still_ms : film.lasts_ms, null);
    this.#light.style.opacity = String(value(film.fade, film.lasts_ms));
  }

  /** @type {(film: Film, words: string, busy: Element[] | null) => void} */
  #play(film, words, busy) {
    this.#clear();
    this.#words.textContent = words;
    document.body.append(...this.#layers);
    const began = performance.now();
    const frame = () => {
      const now = performance.now() - began;
      if (now >= film.lasts_ms) {
        this.#clear();
        return this.#rest();
      }
      this.#request = requestAnimationFrame(frame);
      this.#show(film, calm() ? film.still_ms : now, busy);
    };
    frame();
  }

  /** @type {(film: Film, now: number, busy: Element[] | null) => void} */
  #show(film, now, busy) {
    const { x, y, width, height } = busy
      ? roomIn(busy)
      : new DOMRect(0, 0, innerWidth, innerHeight);
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / width / height));
    const spared = (busy ?? [])
      .flatMap((each) => [...each.querySelectorAll(SPARED)])
      .map((each) => each.getBoundingClientRect());
    const place = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
    const opacity = width && height ? value(film.fade, now) : 0;
    for (const { style } of this.#layers) Object.assign(style, place, { opacity });

    resize(this.#light, width * density, height * density);
    paintFrame(this.#light, film.shape, now);
    if (!busy) return;
    const beside = spared.filter((box) => box.bottom > y + height - FOOT && box.x > x + width / 2);
    this.#words.style.width = `${Math.min(width, ...beside.map((box) => box.x - x))}px`;
    resize(this.#veil, width, height);
    const [veil, light] = [contextOf(this.#veil), contextOf(this.#light)];
    Object.assign(veil, { globalAlpha: VEIL, fillStyle: ink.ground });
    veil.clearRect(0, 0, this.#veil.width, this.#veil.height);
    veil.fillRect(0, 0, width, height);
    for (const box of spared) {
      const hole = /** @type {const} */ ([box.x - x, box.y - y, box.width, box.height]);
      veil.clearRect(...hole);
      light.clearRect(hole[0] * density, hole[1] * density, hole[2] * density, hole[3] * density);
    }
  }
}

export const projector = new Projector();
