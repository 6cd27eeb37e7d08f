// What a player is in the middle of: the unit in hand, and the offer being aimed. It touches no
// DOM. ui/table/hand.py is its twin, and both pass tests/ui/table/cases.json.

import { words } from "../kit/facts.js";
import { cardsOf, same } from "./view.js";

/** @import {Choice, Script, View} from "wire/table" */
/** @typedef {{choice: Choice, key?: string}} Keyed A choice in the bar, and its key's action. */

const MOST_IN_THE_BAR = 9;
/** In the bar, when there are too many for it. All of them light up on the field. */
const TARGETS_AT_ONCE = 5;
/** @type {Choice} */
const OTHERS = { id: "others", label: words.table.OTHER_TARGETS, does: "open", place: "bar" };
/** @type {Choice} */
const BACK = { id: "", label: "Back", does: "aim", place: "bar" };

export class Hand {
  /** The unit that the player pressed. */
  picked = "";
  aiming = "";
  /** The option under the mouse or the focus. */
  pointed = "";
  #firstTarget = 0;

  /** @param {View} view @param {Script} script */
  constructor(view, script) {
    this.view = view;
    this.script = script;
    this.cards = cardsOf(view);
  }

  /**
   * The hand goes with the turn, unless the player is `typing` a value on the unit's sheet.
   * @param {View} view @param {Script} script
   */
  follow(view, script, typing = false) {
    const [unit, turn, sameSeat] = [this.unit, this.#turn, view.seat === this.view.seat];
    [this.view, this.script, this.cards] = [view, script, cardsOf(view)];
    const stillWanted = same(turn, this.#turn) ? [...this.cards.keys()] : this.#turn.ready;
    if (!(sameSeat && stillWanted.includes(this.picked))) this.picked = "";
    if (sameSeat && typing && unit !== this.unit && this.cards.has(unit)) this.picked = unit;
    const offer = this.offer(this.aiming);
    if (!offer || offer.barred) this.aim("");
  }

  /** @param {string} unit */
  pick(unit) {
    this.aim("");
    this.picked = unit;
  }

  /** @param {string} offer */
  aim(offer) {
    [this.aiming, this.pointed, this.#firstTarget] = [offer, "", 0];
  }

  listOtherTargets() {
    const following = this.#firstTarget + TARGETS_AT_ONCE;
    this.#firstTarget = following < this.#aims.length ? following : 0;
  }

  /** @param {string} id */
  offer(id) {
    return this.view.offers.find((each) => each.id === id);
  }

  /** @param {string} id */
  choice(id) {
    return this.script.choices.find((each) => id && each.id === id);
  }

  get unit() {
    return this.offer(this.aiming)?.unit || this.picked || this.script.hand;
  }

  get nextUnit() {
    const ids = [...this.cards.keys()];
    return ids[(ids.indexOf(this.unit) + 1) % ids.length] ?? "";
  }

  /** It makes way while the field is needed. */
  get scene() {
    const { board, question, scene } = this.view;
    const onTheMap = board.map && question?.mine;
    return this.aiming || this.targets.size || onTheMap || board.shelf ? null : scene;
  }

  get cue() {
    return this.choice(this.aiming)?.prompt ?? this.script.cue;
  }

  /**
   * An open panel takes the bar's keys, a box for the answer its numbers, and a moment Space.
   * @param {boolean} panelOpen @param {boolean} momentShowing @returns {Keyed[]}
   */
  bar(panelOpen, momentShowing) {
    const [{ question }, choices] = [this.view, this.#inTheBar()];
    const first = choices.find(({ place }) => place === "first");
    const space = panelOpen || momentShowing ? undefined : "act";
    const numbered = !(panelOpen || this.script.blank || (question && !question.mine));
    const numbers = [...(numbered ? "123456789" : "")].map((n) => `table_choice_${n}`);
    const keyed = choices.map((each) => ({
      choice: each,
      key: each === first ? space : numbers.shift(),
    }));
    if (choices.length < this.#aims.length) keyed.push({ choice: OTHERS, key: "table_next_unit" });
    return this.aiming ? [...keyed, { choice: BACK, key: "pause" }] : keyed;
  }

  /** If the unit in hand has no choices, the bar keeps those of the script's unit. */
  #inTheBar() {
    if (this.aiming) {
      const aims = this.#aims;
      const first = this.#firstTarget < aims.length ? this.#firstTarget : 0;
      return aims.length > MOST_IN_THE_BAR ? aims.slice(first, first + TARGETS_AT_ONCE) : aims;
    }
    const usual = this.script.choices.filter(({ place }) => place === "first" || place === "bar");
    const inHand = usual.some(({ unit }) => unit === this.unit) ? this.unit : this.script.hand;
    return usual.filter(({ unit }) => !unit || unit === inHand);
  }

  /** By the unit or place that stands for each. */
  get targets() {
    const choices = this.view.question?.mine ? this.script.choices : this.#aims;
    return new Map(choices.flatMap((each) => (each.target ? [[each.target, each]] : [])));
  }

  /** The sum behind the odds of the option that is pointed at, or else the usual one's. */
  get smallPrint() {
    const field = this.offer(this.aiming)?.fields?.[0];
    if (!field?.options) return "";
    const { label, working } =
      field.options.find(({ id, unit }) => this.pointed && [id, unit].includes(this.pointed)) ??
      field.options.find(({ id }) => id === field.default) ??
      field.options[0];
    return [working && `${label}: ${working}`, field.note].filter(Boolean).join("\n");
  }

  /** @returns {Choice[]} */
  get #aims() {
    const name = this.offer(this.aiming)?.fields?.[0].name ?? "";
    return (this.choice(this.aiming)?.aims ?? []).map((each) => ({
      ...each,
      command: { type: "act", offer: this.aiming, values: { [name]: each.id } },
    }));
  }

  get #turn() {
    const ready = [...this.cards.values()].filter(({ state }) => state === "ready");
    return { unit: this.script.hand, ready: ready.map(({ id }) => id) };
  }
}
