// Holding a button down, for what cannot be taken back.

import { notice, usable } from "./dom.js";
import { facts } from "./facts.js";
import { meaningOf, spendPress } from "./presses.js";

const HOLD_MS = 900;
const CONFIRM_MS = 6000;

export class Hold {
  #element;
  #onHeld;
  #timer = 0;
  /** @type {{meaning: string, at: number} | null} A screen reader's first press. */
  #asked = null;

  /** @param {HTMLButtonElement} element @param {() => unknown} onHeld */
  constructor(element, onHeld) {
    this.#element = element;
    this.#onHeld = onHeld;
  }

  begin() {
    this.cancel();
    const stillThere = this.#watch();
    this.#element.style.setProperty("--hold", `${HOLD_MS}ms`);
    this.#element.classList.add("held");
    this.#timer = setTimeout(() => {
      this.cancel();
      spendPress();
      if (stillThere() && !document.hidden) this.#onHeld();
    }, HOLD_MS);
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#element.classList.remove("held");
  }

  lift() {
    const stillThere = this.#watch();
    if (this.#timer) notice("Hold it down until it fills.", () => !this.#timer && stillThere());
    this.cancel();
  }

  /** A screen reader cannot hold, so it presses twice. @param {string} label */
  confirm(label) {
    const now = { meaning: meaningOf(this.#element), at: performance.now() };
    const since = this.#asked?.meaning === now.meaning ? now.at - this.#asked.at : CONFIRM_MS;
    if (since < facts.delays.run_ms) return;
    this.#asked = since < CONFIRM_MS ? null : now;
    const stillThere = this.#watch();
    if (!this.#asked) this.#onHeld();
    else notice(`${label}: press again to confirm.`, () => this.#asked === now && stillThere());
  }

  /** Gives a test of whether the button is still there, and means what it does now. */
  #watch() {
    const meaning = meaningOf(this.#element);
    return () => usable(this.#element) && meaningOf(this.#element) === meaning;
  }
}
