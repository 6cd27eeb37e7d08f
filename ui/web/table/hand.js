// What a player is in the middle of: the unit in hand, and the offer being aimed. It is the twin of
// ui/table/hand.py, and touches no DOM.

import { cardsOf, detailOf } from "./view.js";

/** @import {Choice, Field, Script, View} from "./view.js" */

export class Hand {
  /** The unit that the player pressed. */
  picked = "";
  aiming = "";
  /** The option under the mouse or the focus. */
  pointed = "";

  /** @param {View} view @param {Script} script */
  constructor(view, script) {
    this.view = view;
    this.script = script;
    this.cards = cardsOf(view);
  }

  /** When the turn moves on, the hand goes with it. @param {View} view @param {Script} script */
  follow(view, script) {
    const before = `${this.script.hand} ${this.#ready}`;
    [this.view, this.script, this.cards] = [view, script, cardsOf(view)];
    const movedOn = before !== `${script.hand} ${this.#ready}`;
    if (!(movedOn ? this.#ready.includes(this.picked) : this.cards.has(this.picked))) {
      this.picked = "";
    }
    const offer = this.offer(this.aiming);
    if (!offer || offer.barred) this.aiming = "";
  }

  /** @param {string} id */
  offer(id) {
    return this.view.offers.find((each) => each.id === id);
  }

  /** @param {string} id */
  choice(id) {
    return this.script.choices.find((each) => each.id === id);
  }

  get unit() {
    return this.offer(this.aiming)?.unit || this.picked || this.script.hand;
  }

  get nextUnit() {
    const ids = [...this.cards.keys()];
    return ids[(ids.indexOf(this.unit) + 1) % ids.length] ?? "";
  }

  get cue() {
    return (this.aiming && this.choice(this.aiming)?.prompt) || this.script.cue;
  }

  /** A look at a unit that has no choices leaves those of the script's unit in the bar. */
  get inTheBar() {
    if (this.aiming) return this.#aims;
    const usual = this.script.choices.filter(({ place }) => place === "first" || place === "bar");
    const inHand = usual.some(({ unit }) => unit === this.unit) ? this.unit : this.script.hand;
    return usual.filter(({ unit }) => !unit || unit === inHand);
  }

  /** By the unit or place that stands for each. */
  get targets() {
    const choices = this.view.question?.mine ? this.script.choices : this.#aims;
    return new Map(choices.flatMap((each) => (each.target ? [[each.target, each]] : [])));
  }

  get odds() {
    const odds = new Map(this.#field?.options?.map((each) => [each.id, each.odds]));
    const percent = (/** @type {string} */ id) => (odds.get(id) == null ? "" : `${odds.get(id)}%`);
    return new Map([...this.targets].map(([target, { id }]) => [target, percent(id)]));
  }

  /** The sum behind the odds of the option that is pointed at, or else the usual one's. */
  get smallPrint() {
    const field = this.#field;
    if (!this.aiming || !field?.options) return "";
    const { label, working } =
      field.options.find(({ id, unit }) => this.pointed && [id, unit].includes(this.pointed)) ??
      field.options.find(({ id }) => id === field.default) ??
      field.options[0];
    return [working && `${label}: ${working}`, field.note].filter(Boolean).join("\n");
  }

  get #ready() {
    return [...this.cards.values()].filter(({ state }) => state === "ready").map(({ id }) => id);
  }

  /** @returns {Field | undefined} */
  get #field() {
    return this.offer(this.aiming)?.fields?.[0] ?? this.view.question?.field;
  }

  /** @returns {Choice[]} */
  get #aims() {
    const field = this.offer(this.aiming)?.fields?.[0];
    if (!field?.options) return [];
    const only = field.options.length === 1;
    return field.options.map((option) => ({
      id: option.id,
      label: option.label,
      does: "send",
      place: only || option.id === field.default ? "first" : "bar",
      detail: detailOf(option),
      grave: option.grave,
      command: { type: "act", offer: this.aiming, values: { [field.name]: option.id } },
      target: option.grave ? "" : option.unit || option.place,
    }));
  }
}
