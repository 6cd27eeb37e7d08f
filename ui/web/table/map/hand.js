// What the player is pointing at, holding or painting, and the command that it comes to.

import { named, PAINT, PLACE } from "./types.js";

/** @typedef {import("./types.js").Square} Square */
/** @typedef {import("./types.js").Token} Token */

export class Hand {
  /** @type {import("./types.js").GameMap} */
  map = { ground: [""], hint: "", brushes: [], tokens: [], aims: [] };
  /** @type {Set<string>} */
  offers = new Set();
  /** @type {Map<string, string>} The units that a press would choose, each with its odds. */
  targets = new Map();
  /** The offer that the player has chosen, and has yet to aim. */
  aiming = "";
  /** @type {Square | null} */
  cursor = null;
  /** The unit that has been picked up. */
  held = "";
  /** It is drawn at the cursor. */
  carrying = false;
  brush = "";
  /** @type {Set<string>} */
  stroke = new Set();
  /** @type {import("./types.js").Surveyed | null} What an area at the cursor would catch. */
  surveyed = null;
  #question = 0;

  /**
   * @param {any} view @param {import("./types.js").GameMap} map
   * @param {Map<string, string>} targets @param {string} aiming
   */
  set(view, map, targets, aiming) {
    if (!same([map.tokens, aiming], [this.map.tokens, this.aiming])) this.surveyed = null;
    [this.map, this.targets, this.aiming] = [map, targets, aiming];
    this.offers = new Set(view.offers.map((/** @type {{id: string}} */ offer) => offer.id));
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

  /** The one that was chosen, or else that of the unit whose move it is. */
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

  /** From the bottom of a pile to its top: those that are standing and seen come last. */
  get piled() {
    const height = (/** @type {Token} */ each) => (each.state === "out" ? 0 : each.hidden ? 1 : 2);
    return [...this.map.tokens].sort((a, b) => height(a) - height(b));
  }

  /** @param {Square} square */
  tokenAt(square) {
    return this.piled.filter((token) => token.square === square.name).at(-1);
  }

  /** @param {Token} token */
  canLift(token) {
    if (this.brush || this.targets.has(token.id) || this.aim?.area) return false;
    return (
      this.map.aims.some((aim) => aim.unit === token.id && aim.reach) || this.offers.has(PLACE)
    );
  }

  /** What a press on the cursor's square would do. */
  deed() {
    const [square, aim] = [this.cursor, this.aim];
    if (!square) return null;
    if (aim && (this.bandAt(square) || (this.surveyed && !this.surveyed.barred))) {
      return { label: `${aim.verb} ${square.name}`, command: this.take(aim, square) };
    }
    if (!this.held || !this.offers.has(PLACE) || this.tokenAt(square)?.id === this.held)
      return null;
    const values = { unit: this.held, square: square.name };
    return { label: `Put on ${square.name}`, command: { type: "act", offer: PLACE, values } };
  }

  /** @param {import("./types.js").Aim} aim @param {Square} square */
  take(aim, square) {
    if (aim.offer) return { type: "act", offer: aim.offer, values: { square: square.name } };
    return { type: "answer", question: this.#question, value: square.name };
  }

  painted() {
    const values = { ground: this.brush, squares: [...this.stroke].join(" ") };
    return { type: "act", offer: PAINT, values };
  }

  /** What is at the cursor, or with none, what can be done. */
  words() {
    const meanings = new Map(this.map.brushes.map((brush) => [brush.ground, brush.meaning]));
    const square = this.cursor;
    if (!square && this.brush) return `Drag to paint: ${meanings.get(this.brush)}.`;
    if (!square) return this.targets.size ? "Press a lit unit." : (this.aim ?? this.map).hint;
    if (this.surveyed) return `${square.name}: ${this.surveyed.text}.`;
    const [token, band] = [this.tokenAt(square), this.bandAt(square)];
    const ground = meanings.get(this.map.ground[square.y]?.[square.x] ?? "");
    const facts = token || band ? [token?.name, token?.note, band?.note] : [ground];
    return `${square.name}: ${facts.filter(Boolean).join(", ")}.`;
  }
}

/** @param {unknown} one @param {unknown} other */
export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
