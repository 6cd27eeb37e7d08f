// What stops the eye: a band across the table, which waits to be read aloud.

import { button } from "../kit/buttons.js";
import { el, setText } from "../kit/dom.js";

const ON_A_DISPLAY_MS = 15_000;

/** @param {() => void} passed */
export function momentBand(passed) {
  /** @type {import("./view.js").Moment[]} */
  let waiting = [];
  let unattended = false;
  let timer = 0;
  const [title, text] = [el("h2"), el("p")];
  const goOn = button("", () => pass(1), { action: "act", ink: "red", lit: true });
  const element = el("section", { class: "table-moment", hidden: true }, title, text, goOn);

  function show() {
    element.hidden = waiting.length === 0;
    setText(title, waiting[0]?.title ?? "");
    setText(text, waiting[0]?.text ?? "");
    goOn.set({ label: waiting.length > 1 ? `Go on (${waiting.length - 1} more)` : "Go on" });
    if (unattended && waiting.length) timer ||= setTimeout(() => pass(1), ON_A_DISPLAY_MS);
  }

  function pass(count = waiting.length) {
    clearTimeout(timer);
    timer = 0;
    if (waiting.splice(0, count).length === 0) return;
    show();
    passed();
  }

  /**
   * Adds those numbered above `since`, and drops any that were taken back.
   * @param {import("./view.js").Script} script @param {number} since
   */
  function draw({ moments, display }, since) {
    const known = new Set(waiting.map(({ number }) => number));
    waiting = moments.filter(({ number }) => known.has(number) || number > since);
    unattended = display;
    show();
  }
  return Object.assign(element, { draw, pass, destroy: () => clearTimeout(timer) });
}
