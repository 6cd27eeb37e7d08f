// A death or the like, as a band across the table that waits to be read aloud.

import { button } from "../kit/buttons.js";
import { el, setText } from "../kit/dom.js";
import { format, words } from "../kit/facts.js";
import { whenChanged } from "../kit/list.js";

const ON_A_DISPLAY_MS = 15_000;

/** @param {() => void} passed The moment that is showing has been read. */
export function momentBand(passed) {
  let timer = 0;
  const [title, text] = [el("h2"), el("p")];
  const goOn = button("", passed, { action: "act", ink: "red", lit: true });
  const element = el("section", { class: "table-moment", hidden: true }, title, text, goOn);
  const time = whenChanged((/** @type {unknown} */ moment) => {
    clearTimeout(timer);
    if (moment) timer = setTimeout(passed, ON_A_DISPLAY_MS);
  });

  /** @param {import("wire/table").GreatMoment[]} waiting @param {boolean} unattended */
  function draw([moment, ...more], unattended) {
    const count = more.length;
    element.hidden = !moment;
    setText(title, moment?.title ?? "");
    setText(text, moment?.text ?? "");
    goOn.set({ label: count ? format(words.table.GO_ON_TO_MORE, { count }) : words.table.GO_ON });
    time(unattended && moment);
  }
  return Object.assign(element, { draw, destroy: () => clearTimeout(timer) });
}
