// The map with its tools above it and a line of words below, and what each press sends.
// This folder is the twin of ui/table/map, file for file.

import { button } from "../../kit/buttons.js";
import { announce, el, setText } from "../../kit/dom.js";
import { Hand, same } from "./hand.js";
import { Picture } from "./picture.js";
import { Surface } from "./surface.js";
import { LAY_PICTURE, PAINT } from "./types.js";

/** @typedef {import("./types.js").Square} Square */
/**
 * @typedef {object} Listener
 * @property {(unit: string) => void} pressed A unit, as if its card had been.
 * @property {() => void} aimed The offer that was being aimed has been sent.
 */

export class MapPane {
  #seat;
  #listener;
  #hand = new Hand();
  #surface = new Surface(this.#hand, {
    pressed: (square, precise) => this.#press(square, precise),
    dropped: () => this.#drop(),
    stroked: () => this.#paint(),
    pointed: () => this.#say(),
  });
  #picture;
  #tools = el("div", { class: "map-tools" });
  /** @type {Map<string, import("../../kit/buttons.js").Button>} */
  #brushes = new Map();
  #words = el("p", { class: "small" });
  #confirm = button("", () => this.#do(), { lit: true, hidden: true });
  #zooms = el("div", { class: "map-zooms" }, this.#zoom("−", "out", -1), this.#zoom("+", "in", 1));
  #selected = "";
  /** @type {unknown} */
  #followed = null;

  /** @param {import("../../shell/seat.js").Seat} seat @param {Listener} listener */
  constructor(seat, listener) {
    this.#seat = seat;
    this.#listener = listener;
    this.#picture = new Picture(seat, this.#surface.drawing.picture);
    const foot = el("div", { class: "map-foot" }, this.#words, this.#confirm, this.#zooms);
    const parts = [this.#tools, this.#surface.element, foot, this.#picture.input];
    this.element = el("div", { class: "map", hidden: true }, ...parts);
  }

  /**
   * @param {string} selected @param {string} aiming
   * @param {Map<string, string>} targets The units that a press would choose, with their odds.
   */
  update(selected, targets, aiming) {
    const [hand, { view }] = [this.#hand, this.#seat];
    this.element.hidden = !view.board.map;
    if (!view.board.map) return;
    const map = { tokens: [], aims: [], ...view.board.map };
    const [before, editing] = [hand.map, hand.offers.has(PAINT)];
    if (!this.#surface.busy && !same([map.aims, aiming], [before.aims, hand.aiming])) hand.letGo();
    else if (!this.#surface.busy && !same(map, before)) hand.putDown();
    hand.set(view, map, targets, aiming);
    if (hand.offers.has(PAINT) !== editing) this.#fillTools();
    this.#selected = selected;
    this.#follow();
    this.#picture.want(map.picture ?? "");
    this.#draw();
  }

  #follow() {
    const { map, aim, aiming, targets } = this.#hand;
    const ready = map.tokens.flatMap((each) => (each.state === "ready" ? each.square : []));
    const size = [map.ground[0]?.length, map.ground.length];
    const occasion = [size, ready, map.aims.map((each) => each.offer), aiming, [...targets.keys()]];
    if (same(occasion, this.#followed)) return;
    this.#followed = occasion;
    this.#surface.follow();
    if (aiming && aim) this.#surface.element.focus();
  }

  /** @param {string} sign @param {string} way @param {number} steps */
  #zoom(sign, way, steps) {
    const onclick = () => this.#surface.zoom(steps);
    return el("button", { type: "button", "aria-label": `Zoom ${way}`, onclick }, sign);
  }

  #fillTools() {
    const { offers, map } = this.#hand;
    const tools = offers.has(PAINT) ? [{ ground: "", label: "Units" }, ...map.brushes] : [];
    this.#brushes = new Map(
      tools.map(({ ground, label }) => [
        ground,
        button(label, () => this.#takeBrush(ground), { repeatable: true }),
      ]),
    );
    this.#tools.replaceChildren(...this.#brushes.values());
    const choose = () => this.#picture.input.click();
    if (offers.has(LAY_PICTURE)) this.#tools.append(button("Picture", choose));
  }

  /** @param {string} ground */
  #takeBrush(ground) {
    this.#hand.letGo();
    this.#hand.brush = ground === this.#hand.brush ? "" : ground;
    this.#surface.element.focus();
    this.#say();
  }

  /** The first press on a square says what a second would do. */
  #press(/** @type {Square} */ square, /** @type {boolean} */ precise) {
    const hand = this.#hand;
    const [again, token, aim] = [square.name === hand.cursor?.name, hand.tokenAt(square), hand.aim];
    hand.point(square);
    if (hand.brush) {
      hand.stroke = new Set([square.name]);
      this.#paint();
    } else if (token && !aim?.area && !hand.bandAt(square)) {
      hand.held = hand.canLift(token) && hand.held !== token.id ? token.id : "";
      if (hand.targets.has(token.id) || !(token.hidden || token.id === aim?.unit)) {
        this.#listener.pressed(token.id);
      }
    } else if (hand.deed() && (again || (precise && hand.aiming && hand.bandAt(square)))) {
      this.#do();
    } else if (aim?.area) {
      this.#survey(aim.offer, square);
    }
    this.#say();
  }

  /** @param {string} offer @param {Square} square */
  async #survey(offer, square) {
    const surveyed = await this.#seat.ask({ type: "survey", offer, square: square.name });
    if (square.name !== this.#hand.cursor?.name || !this.#hand.aim?.area) return;
    this.#hand.surveyed = surveyed;
    this.#say();
  }

  /** A square out of reach is sent all the same, so that the game says why not. */
  #drop() {
    const hand = this.#hand;
    const { aim, cursor } = hand;
    if (hand.deed()) this.#do();
    else if (aim && cursor && hand.tokenAt(cursor)?.id !== hand.held) {
      this.#send(hand.take(aim, cursor));
    } else this.#putDown();
  }

  #paint() {
    if (this.#hand.stroke.size) this.#send(this.#hand.painted());
  }

  #do() {
    const deed = this.#hand.deed();
    if (deed) this.#send(deed.command);
  }

  /** What was carried or painted stays as it is until the relay answers. @param {object} command */
  async #send(command) {
    const taken = this.#seat.send(command);
    if (this.#hand.aiming) this.#listener.aimed();
    else if (!(this.#hand.carrying || this.#hand.brush)) this.#putDown();
    if (!(await taken) && !this.#surface.busy) this.#putDown();
  }

  #putDown() {
    this.#hand.letGo();
    this.#draw();
  }

  #say() {
    const before = this.#words.textContent;
    this.#draw();
    if (this.#words.textContent === before || this.#surface.busy) return;
    announce(`${this.#words.textContent} ${this.#hand.deed()?.label ?? ""}`.trim());
  }

  #draw() {
    const hand = this.#hand;
    const deed = hand.carrying ? null : hand.deed();
    setText(this.#words, hand.words());
    this.#words.classList.toggle("dim", !hand.cursor);
    this.#confirm.set({ label: deed?.label ?? "", hidden: !deed });
    this.#zooms.hidden = Boolean(deed);
    for (const [ground, each] of this.#brushes) {
      each.set({ lit: ground === hand.brush });
      each.setAttribute("aria-pressed", `${ground === hand.brush}`);
    }
    this.#surface.drawing.draw(this.#selected);
  }
}
