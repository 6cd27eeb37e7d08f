// Where a roll of real dice is typed, on keys of our own: a phone's would cover the cue.
// The relay reads what was typed, and says what is wrong with it.

import { button } from "../../../kit/buttons.js";
import { el, field, setText } from "../../../kit/dom.js";
import { words } from "../../../kit/facts.js";

/** @import {Act} from "wire/script" */

const KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "00", "0"];

/** @param {import("../../props.js").Props} props @param {string} rolled */
export function rollEntry({ press, amended }, rolled) {
  const prompt = el("p", { class: "caption" });
  const number = field(words.blackbox.ROLL, () => number.value.trim() && press(typed()), {
    placeholder: "--",
    inputmode: "none",
    "data-figures": true,
    oninput: amended,
  });
  const keypad = el(
    "div",
    // The box keeps the focus, so that typing and Enter go on working after a click on a key.
    { class: "keypad", onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
    ...KEYS.map((key) => button(key, () => spell(number.value + key), { repeatable: true })),
    button("Clear", () => spell(""), { repeatable: true }),
  );
  const element = el("div", { class: "roll-entry" }, prompt, number, keypad);

  /** @param {string} text */
  function spell(text) {
    number.value = text;
    amended();
  }

  /** @returns {Act & {meaning: string}} */
  function typed() {
    const value = number.value.trim();
    const label = `${rolled} ${value.slice(0, 6)}`;
    return { label, key: "act", send: { type: "roll", value }, meaning: "typed roll" };
  }

  return Object.assign(element, {
    /** With no prompt, no roll is owed. */
    want(text = "") {
      element.hidden = !text;
      if (!text) number.value = "";
      setText(prompt, text);
    },
    keyboard: () => (element.hidden ? null : number),
    /** A typed number takes the place of having the relay roll. @param {Act[]} acts */
    amend(acts) {
      if (!number.value.trim()) return acts;
      return [...acts.filter(({ send }) => send?.type !== "roll"), typed()];
    },
  });
}
