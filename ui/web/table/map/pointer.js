// What the player is pointing at, holding or painting on the map, and what a press then does. It
// touches no DOM. ui/table/map/pointer.py is its twin, and both pass tests/ui/table/cases.json.

import { format, words } from "../../kit/facts.js";
import { same } from "../view.js";
import { named, PAINT, PLACE, stroke } from "./squares.js";

/** @import {Square} from "./squares.js" */
/** @import {Aim, Command, Map as GameMap, Surveyed, Token} from "wire/table" */
/** @typedef {Command | Token | null} Outcome A token has been pressed. */

export class Pointer {
  /** @type {GameMap & {tokens: Token[], aims: Aim[]}} */
  map = { ground: [""], hint: "", brushes: [], tokens: [], aims: [] };
  /** @type {Set<string>} */
  offers = new Set();
  /** @type {Map<string, import("wire/table").Choice>} By the unit that stands for each. */
  targets = new Map();
  /** The offer that the player has chosen, and has yet to aim. */
  aiming = "";
  /** @type {Square | null} */
  cursor = null;
  /** The unit that has been picked up. */
  held = "";
  /** The held unit is being dragged, and is drawn at the cursor. */
  carrying = false;
  /** A drag or a stroke is under way. */
  dragging = false;
  brush = "";
  /** @type {Set<string>} */
  stroke = new Set();
  /** @type {Surveyed | null} What an area at the cursor would catch. */
  surveyed = null;
  #question = 0;

  /** @param {import("../hand.js").Hand} hand */
  follow({ view, targets, aiming }) {
    /** @type {any} */
    const map = { tokens: [], aims: [], ...view.board.map };
    if (!this.dragging && !same([map.aims, aiming], [this.map.aims, this.aiming])) this.letGo();
    else if (!this.dragging && !same(map, this.map)) this.putDown();
    if (!same([map.tokens, aiming], [this.map.tokens, this.aiming])) this.surveyed = null;
    [this.map, this.targets, this.aiming] = [map, targets, aiming];
    this.offers = new Set(view.offers.map(({ id }) => id));
    this.#question = view.question?.id ?? 0;
    if (aiming || targets.size || !this.offers.has(PAINT)) this.brush = "";
  }

  /** @param {Square | null} square */
  point(square) {
    if (square?.name !== this.cursor?.name) [this.cursor, this.surveyed] = [square, null];
  }

  putDown() {
    [this.held, this.carrying, this.stroke] = ["", false, new Set()];
  }

  letGo() {
    this.putDown();
    this.point(null);
  }

  /** The aim that the player chose, or else the move of the unit whose turn it is. */
  get aim() {
    const aims = this.map.aims.filter((aim) => ["", aim.unit].includes(this.held));
    if (this.aiming) return aims.find((aim) => aim.offer === this.aiming);
    return this.brush || this.targets.size ? undefined : aims.find((aim) => aim.drag);
  }

  /** What should be in view: first whose move it is, and then all that can be chosen. */
  interest() {
    const [{ tokens }, aim] = [this.map, this.aim];
    const movers = tokens.filter((each) => (aim ? each.id === aim.unit : each.state === "ready"));
    const others = tokens.filter(({ id }) => this.targets.has(id) || aim?.near?.includes(id));
    const names = [...(movers.length ? movers : tokens), ...others].map((each) => each.square);
    return [...names, ...(aim?.reach ?? []).flatMap((band) => band.squares)].map(named);
  }

  /** @param {Square} square */
  bandAt(square) {
    return this.aim?.reach?.find((band) => band.squares.includes(square.name));
  }

  /** @param {Square} square */
  tokenAt(square) {
    return this.map.tokens.filter((token) => token.square === square.name).at(-1);
  }

  /** @param {Token} token */
  canLift(token) {
    if (this.brush || this.targets.has(token.id) || this.aim?.area) return false;
    return (
      this.map.aims.some((aim) => aim.unit === token.id && aim.reach) || this.offers.has(PLACE)
    );
  }

  /** What a second press on the cursor's square would send. */
  proposal() {
    const [square, aim] = [this.cursor, this.aim];
    if (!square) return null;
    if (aim && (this.bandAt(square) || (this.surveyed && !this.surveyed.barred))) {
      return { label: `${aim.verb} ${square.name}`, command: this.#take(aim, square) };
    }
    if (!this.held || !this.offers.has(PLACE) || this.tokenAt(square)?.id === this.held)
      return null;
    const values = { unit: this.held, square: square.name };
    return {
      label: format(words.table.PUT_ON, { square: square.name }),
      command: { type: "act", offer: PLACE, values },
    };
  }

  /**
   * A finger's first press on a square only says what a second would do.
   * @param {Square} square @param {boolean} byMouse @returns {Outcome}
   */
  press(square, byMouse) {
    const [again, token, aim] = [square.name === this.cursor?.name, this.tokenAt(square), this.aim];
    this.point(square);
    if (this.brush) {
      this.stroke = new Set([square.name]);
      return this.drop();
    }
    if (token && !aim?.area && !this.bandAt(square)) {
      this.held = this.canLift(token) && this.held !== token.id ? token.id : "";
      const moving = token.id === aim?.unit;
      return this.targets.has(token.id) || !(token.hidden || moving) ? token : null;
    }
    const proposal = this.proposal();
    if (proposal && (again || (byMouse && this.aiming && this.bandAt(square)))) {
      return proposal.command;
    }
    return aim?.area ? { type: "survey", offer: aim.offer, square: square.name } : null;
  }

  /** @param {Square | null} square */
  paintTo(square) {
    const joined = square && this.cursor && this.stroke.size ? stroke(this.cursor, square) : [];
    for (const each of square ? [...joined, square] : []) this.stroke.add(each.name);
    this.point(square);
  }

  /** Ends a drag. A square out of reach is sent all the same, so that the game says why. */
  drop() {
    const [{ aim, cursor }, proposal] = [this, this.proposal()];
    this.dragging = false;
    if (this.brush) {
      const values = { ground: this.brush, squares: [...this.stroke].join(" ") };
      return values.squares ? { type: "act", offer: PAINT, values } : null;
    }
    if (proposal) return proposal.command;
    if (aim && cursor && this.tokenAt(cursor)?.id !== this.held) return this.#take(aim, cursor);
    this.letGo();
    return null;
  }

  /** @param {Aim} aim @param {Square} square */
  #take(aim, square) {
    if (aim.offer) return { type: "act", offer: aim.offer, values: { square: square.name } };
    return { type: "answer", question: this.#question, value: square.name };
  }

  /** What is at the cursor, or with none, what can be done. */
  caption() {
    const meanings = new Map(this.map.brushes.map((brush) => [brush.ground, brush.meaning]));
    const square = this.cursor;
    if (!square && this.brush) {
      return format(words.table.DRAG_TO_PAINT, { ground: meanings.get(this.brush) ?? "" });
    }
    if (!square)
      return this.targets.size ? words.table.PRESS_A_TARGET : (this.aim ?? this.map).hint;
    if (this.surveyed) return `${square.name}: ${this.surveyed.text}.`;
    const [token, band] = [this.tokenAt(square), this.bandAt(square)];
    const ground = meanings.get(this.map.ground[square.y]?.[square.x] ?? "");
    const facts = token || band ? [token?.name, token?.note, band?.note] : [ground];
    return `${square.name}: ${facts.filter(Boolean).join(", ")}.`;
  }
}
