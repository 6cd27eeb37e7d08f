// The bar at the foot: what is wanted, and the choices.

import { button } from "../kit/buttons.js";
import { announce, el, field, setText } from "../kit/dom.js";
import { list, whenChanged } from "../kit/list.js";

/** @import {Choice} from "./view.js" */
/** @import {Hand} from "./hand.js" */
/** @typedef {(choice: Choice) => void} Take */

/** @type {Choice} */
const BACK = { id: "", label: "Back", does: "aim", place: "bar" };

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
    el("div", { class: "choices" }),
    (/** @type {any} */ { choice, ...look }) => {
      const made = choiceButton(choice, take, look);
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

  /** The keys are the bar's only while it is `free` of panels. @param {Hand} hand */
  function draw(hand, { free = true, first = true }) {
    const { script, view, aiming } = hand;
    const usual = hand.inTheBar;
    const obvious = usual.find(({ place }) => place === "first");
    const numbered = free && (!view.question || view.question.mine);
    let number = 0;
    const picks = usual.map((choice) => {
      if (choice === obvious) return { choice, lit: true, action: free && first ? "act" : "" };
      return { choice, action: numbered && ++number <= 9 ? `table_choice_${number}` : "" };
    });
    choices.set(aiming ? [...picks, { choice: BACK, action: "pause" }] : picks);
    setText(subject, usual.find(({ unit }) => unit)?.group ?? "");
    setText(cue, hand.cue);
    say(hand.cue);
    showWorking(hand);
    element.dataset.tone = aiming ? "note" : script.tone;
    entry.hidden = !script.blank;
    clear(view.question?.id);
    blank.placeholder = blank.ariaLabel = script.blank?.hint ?? "";
  }

  /** @param {Hand} hand */
  function showWorking({ smallPrint: text }) {
    setText(smallPrint, text);
  }
  return Object.assign(element, { draw, showWorking });
}
