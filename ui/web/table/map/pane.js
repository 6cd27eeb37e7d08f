// The map with its tools above it and a line of words below, and what each press sends.
// This folder is the twin of ui/table/map, file for file.

import { button } from "../../kit/buttons.js";
import { announce, el, setText } from "../../kit/dom.js";
import { same } from "../view.js";
import { portraitImage } from "./drawing.js";
import { Picture } from "./picture.js";
import { Pointer } from "./pointer.js";
import { Surface } from "./surface.js";
import { LAY_PICTURE, PAINT } from "./types.js";

/**
 * @typedef {object} Listener
 * @property {(unit: string) => void} pressed A unit's token was pressed.
 * @property {() => void} aimed The offer that was being aimed has been sent.
 */

export class MapPane {
  #seat;
  #listener;
  #pointer = new Pointer();
  #surface = new Surface(this.#pointer, {
    pressed: (square, byMouse) => this.#act(this.#pointer.press(square, byMouse)),
    dropped: () => this.#act(this.#pointer.drop()),
    pointed: () => this.#say(),
  });
  #picture;
  /** @type {Map<string, Picture>} By unit. */
  #portraits = new Map();
  #tools = el("div", { class: "map-tools" });
  /** @type {Map<string, import("../../kit/buttons.js").Button>} */
  #brushes = new Map();
  #words = el("p", { class: "small" });
  #confirm = button("", () => this.#act(this.#pointer.proposal()?.command ?? null), {
    lit: true,
    hidden: true,
  });
  #zooms = el("div", { class: "map-zooms" }, this.#zoom("−", "out", -1), this.#zoom("+", "in", 1));
  #foot = el("div", { class: "map-foot" }, this.#words, this.#confirm, this.#zooms);
  #selected = "";
  /** @type {unknown} */
  #followed = null;

  /** @param {import("../../shell/seat.js").Seat} seat @param {Listener} listener */
  constructor(seat, listener) {
    this.#seat = seat;
    this.#listener = listener;
    this.#picture = new Picture(seat, this.#surface.drawing.picture);
    const parts = [this.#tools, this.#surface.element, this.#foot];
    this.element = el("div", { class: "map", hidden: true }, ...parts);
  }

  /** @param {import("../hand.js").Hand} hand */
  update(hand) {
    const pointer = this.#pointer;
    this.element.hidden = !hand.view.board.map;
    if (!hand.view.board.map) return;
    const editing = pointer.offers.has(PAINT);
    pointer.follow(hand);
    if (pointer.offers.has(PAINT) !== editing) this.#fillTools();
    this.#selected = hand.unit;
    this.#follow();
    this.#picture.want(pointer.map.picture ?? "");
    for (const { id, face } of hand.cards.values()) this.#portray(id, face?.picture ?? "");
    this.#draw();
  }

  /** @param {string} unit @param {string} picture */
  #portray(unit, picture) {
    if (picture && !this.#portraits.has(unit)) {
      const image = portraitImage();
      this.#surface.drawing.portraits.set(unit, image);
      this.#portraits.set(unit, new Picture(this.#seat, image));
    }
    this.#portraits.get(unit)?.want(picture);
  }

  #follow() {
    const { map, aim, aiming, targets } = this.#pointer;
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
    const { offers, map } = this.#pointer;
    const tools = offers.has(PAINT) ? [{ ground: "", label: "Units" }, ...map.brushes] : [];
    this.#brushes = new Map(
      tools.map(({ ground, label }) => [
        ground,
        button(label, () => this.#takeBrush(ground), { repeatable: true }),
      ]),
    );
    this.#tools.replaceChildren(...this.#brushes.values());
    const choose = () => this.#picture.choose();
    if (offers.has(LAY_PICTURE)) this.#tools.append(button("Picture", choose));
  }

  /** @param {string} ground */
  #takeBrush(ground) {
    this.#pointer.letGo();
    this.#pointer.brush = ground === this.#pointer.brush ? "" : ground;
    this.#surface.element.focus();
    this.#say();
  }

  /** @param {import("./pointer.js").Outcome} outcome */
  #act(outcome) {
    if (outcome && !("type" in outcome)) this.#listener.pressed(outcome.id);
    else if (outcome?.type === "survey") this.#survey(outcome);
    else if (outcome) this.#send(outcome);
    this.#say();
  }

  /** @param {import("../view.js").Command} survey */
  async #survey(survey) {
    const surveyed = await this.#seat.ask(survey);
    if (survey.square !== this.#pointer.cursor?.name || !this.#pointer.aim?.area) return;
    this.#pointer.surveyed = surveyed;
    this.#say();
  }

  /** What was carried or painted stays as it is until the relay answers. @param {object} command */
  async #send(command) {
    const taken = this.#seat.send(command);
    if (this.#pointer.aiming) this.#listener.aimed();
    else if (!(this.#pointer.carrying || this.#pointer.brush)) this.#putDown();
    if (!(await taken) && !this.#pointer.dragging) this.#putDown();
  }

  #putDown() {
    this.#pointer.letGo();
    this.#draw();
  }

  #say() {
    const before = this.#words.textContent;
    this.#draw();
    if (this.#words.textContent === before || this.#pointer.dragging) return;
    announce(`${this.#words.textContent} ${this.#pointer.proposal()?.label ?? ""}`.trim());
  }

  #draw() {
    const pointer = this.#pointer;
    const proposal = pointer.carrying ? null : pointer.proposal();
    setText(this.#words, pointer.caption());
    this.#words.classList.toggle("dim", !pointer.cursor);
    const pointing = pointer.cursor || pointer.aiming || pointer.brush;
    this.#foot.classList.toggle("pointing", Boolean(pointing));
    this.#confirm.set({ label: proposal?.label ?? "", hidden: !proposal });
    this.#zooms.hidden = Boolean(proposal);
    for (const [ground, each] of this.#brushes) {
      each.set({ lit: ground === pointer.brush });
      each.setAttribute("aria-pressed", `${ground === pointer.brush}`);
    }
    if (!pointer.dragging) {
      const meaning = [pointer.aiming, pointer.brush, ...pointer.targets.keys(), proposal?.label];
      this.#surface.element.dataset.meaning = meaning.join();
    }
    this.#surface.drawing.draw(this.#selected);
  }
}
