// The bar at the foot: what is wanted, and the choices.

import { button } from "../kit/buttons.js";
import { announce, el, field, setText } from "../kit/dom.js";
import { list, whenChanged } from "../kit/list.js";
import { suitKeyboard } from "./side/controls.js";

/** @import {Choice} from "wire/table" */
/** @import {Hand, Keyed} from "./hand.js" */
/** @typedef {(choice: Choice) => void} Take */

/** @param {Choice} choice @param {Take} take @param {import("../kit/buttons.js").ButtonOptions} look */
export function choiceButton(choice, take, look) {
  const { label, detail, grave, barred } = choice;
  const made = button(label, () => take(choice), {
    detail,
    hold: grave && !barred,
    ink: grave ? "red" : "amber",
    ...look,
  });
  made.classList.toggle("barred", Boolean(barred));
  made.dataset.meaning = `${choice.id} ${JSON.stringify(choice.command)}`;
  return made;
}

/** @param {Take} take @param {(id: string) => void} point @param {(typed: string) => unknown} answer */
export function bar(take, point, answer) {
  const [subject, cue] = [el("span", { class: "caption" }), el("span")];
  const smallPrint = el("p", { class: "working" });
  const blank = field("Your answer", () => answer(blank.value));
  const entry = el("div", { class: "row" }, blank);
  entry.append(button("Answer", () => answer(blank.value)));
  const choices = list(
    el("div", { class: "choices row" }),
    (/** @type {Keyed} */ { choice, key }) => {
      const made = choiceButton(choice, take, { action: key, lit: key === "act" });
      for (const type of ["pointerenter", "focus"])
        made.addEventListener(type, () => point(choice.id));
      return made;
    },
  );
  const words = el("div", { class: "wanted" }, el("p", {}, subject, cue), smallPrint);
  const element = el("section", { class: "table-bar foot", "aria-label": "Cue line" });
  element.append(words, entry, choices);
  const say = whenChanged(announce);
  const clear = whenChanged(() => Object.assign(blank, { value: "" }));
  // On a phone the focus would bring up a keyboard over the question.
  const focus = whenChanged((/** @type {unknown} */ wanted) => {
    const typing = document.activeElement?.matches("input, textarea");
    if (wanted && !typing && matchMedia("(pointer: fine)").matches) blank.focus();
  });

  /** @param {Hand} hand @param {boolean} panelOpen @param {boolean} momentShowing */
  function draw(hand, panelOpen, momentShowing) {
    const { script, view } = hand;
    const keyed = hand.bar(panelOpen, momentShowing);
    // The aims are left out, so that a change of odds does not end a hold.
    choices.set(keyed.map(({ choice, key }) => ({ choice: { ...choice, aims: [] }, key })));
    setText(subject, keyed.find(({ choice }) => choice.unit)?.choice.group ?? "");
    setText(cue, hand.cue);
    say(hand.cue);
    showWorking(hand);
    element.dataset.tone = hand.aiming ? "note" : script.tone;
    entry.hidden = !script.blank;
    blank.placeholder = script.blank?.hint ?? "";
    blank.setAttribute("aria-label", blank.placeholder);
    suitKeyboard(blank, view.question?.field);
    clear(view.question?.id);
    focus(script.blank && view.question?.mine && !panelOpen && !view.paused && view.question.id);
  }

  /** @param {Hand} hand */
  function showWorking({ smallPrint: text }) {
    setText(smallPrint, text);
    smallPrint.hidden = !text;
    element.classList.toggle("with-sums", Boolean(text));
  }
  return Object.assign(element, { draw, showWorking });
}
