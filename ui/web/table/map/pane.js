// The map with its tools above it and a line of words below, and what each press sends.
// This folder is the twin of ui/table/map, file for file.

import { button } from "../../kit/buttons.js";
import { announce, el, notice, setText } from "../../kit/dom.js";
import { list } from "../../kit/list.js";
import { askForPicture, decode, sendPicture } from "../pictures.js";
import { same } from "../view.js";
import { Pointer } from "./pointer.js";
import { LAY_PICTURE, PAINT } from "./squares.js";
import { Surface } from "./surface.js";

/**
 * @typedef {object} Listener
 * @property {(unit: string) => void} press A unit's token was pressed.
 * @property {() => void} aimed The offer that was being aimed has been sent.
 */
/** @typedef {{label: string, ground?: string, lit?: boolean}} Tool All but Picture are brushes. */

export class MapPane {
  #seat;
  #listener;
  #pointer = new Pointer();
  #surface;
  #tools = list(el("div", { class: "map-tools" }), (/** @type {Tool} */ tool) => this.#tool(tool));
  #words = el("p", { class: "small" });
  #confirm = button("", () => this.#act(this.#pointer.proposal()?.command ?? null), {
    lit: true,
    hidden: true,
  });
  #zooms = el("div", { class: "map-zooms" }, this.#zoom("−", "out", -1), this.#zoom("+", "in", 1));
  #foot = el("div", { class: "map-foot" }, this.#words, this.#confirm, this.#zooms);
  /** @type {unknown} */
  #followed = null;

  /**
   * @param {import("../../games.js").Seat} seat @param {Listener} listener
   * @param {import("../pictures.js").Gallery} show
   */
  constructor(seat, listener, show) {
    this.#seat = seat;
    this.#listener = listener;
    /** @type {import("./surface.js").Listener} */
    const gestures = {
      pressed: (square, byMouse) => this.#act(this.#pointer.press(square, byMouse)),
      dropped: () => this.#act(this.#pointer.drop()),
      pointed: () => this.#say(),
    };
    this.#surface = new Surface(this.#pointer, gestures, show);
    const parts = [this.#tools, this.#surface.element, this.#foot];
    this.element = el("div", { class: "map column", hidden: true }, ...parts);
  }

  /** @param {import("../hand.js").Hand} hand */
  update(hand) {
    this.element.hidden = !hand.view.board.map;
    if (!hand.view.board.map) return;
    this.#pointer.follow(hand);
    Object.assign(this.#surface.drawing, { selected: hand.unit, cards: hand.cards });
    this.#follow();
    this.#draw();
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
    const look = { name: `Zoom ${way}`, bare: true, repeatable: true };
    return button(sign, () => this.#surface.zoom(steps), look);
  }

  /** @param {Tool} tool */
  #tool({ label, ground, lit }) {
    if (ground === undefined) return button(label, () => askForPicture((file) => this.#lay(file)));
    return button(label, () => this.#takeBrush(ground), { lit, toggle: true, repeatable: true });
  }

  /** It is sent as it is, to be laid under the grid. @param {File} file */
  async #lay(file) {
    const picture = await sendPicture(this.#seat, file);
    if (!(picture && (await decode(file)))) return;
    const laid = await this.#seat.send({ type: "act", offer: LAY_PICTURE, values: { picture } });
    if (laid) notice("The picture is laid.");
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
    if (outcome && !("type" in outcome)) this.#listener.press(outcome.id);
    else if (outcome?.type === "survey") this.#survey(outcome);
    else if (outcome) this.#send(outcome);
    this.#say();
  }

  /** @param {import("wire/table").Command} survey */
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
    const brushes = [{ ground: "", label: "Units" }, ...pointer.map.brushes];
    const tools = brushes.map((each) => ({ ...each, lit: each.ground === pointer.brush }));
    this.#tools.set([
      ...(pointer.offers.has(PAINT) ? tools : []),
      ...(pointer.offers.has(LAY_PICTURE) ? [{ label: "Picture" }] : []),
    ]);
    if (!pointer.dragging) {
      const meaning = [pointer.aiming, pointer.brush, ...pointer.targets.keys(), proposal?.label];
      this.#surface.element.dataset.meaning = meaning.join();
    }
    this.#surface.drawing.draw();
  }
}
