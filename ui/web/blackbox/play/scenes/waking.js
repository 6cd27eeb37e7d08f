// The mech reboots, and the pilot comes to (BB-3). The stylesheet brings each line in.

import { announce, el } from "../../../kit/dom.js";
import { whenChanged } from "../../../kit/list.js";
import { speaker } from "../../../kit/speaker.js";
import { paragraphs } from "../../props.js";
import { countdown } from "../instruments/countdown.js";
import { diagnostic } from "../instruments/diagnostic.js";

/** @import {Drawing, Props} from "../../props.js" */

/** @param {Props} props @returns {Drawing} */
export function reboot({ press }) {
  const [clock, rows, passage] = [countdown(), diagnostic(press), paragraphs("lead passage")];
  const read = whenChanged(announce);
  speaker.play("reboot");
  return {
    element: el("div", { class: "reboot" }, clock, rows, passage),
    draw({ diagnostic = [] }, { words = [] }) {
      rows.draw(diagnostic);
      passage.set(words);
      passage.style.setProperty("--after", `${diagnostic.length}`);
      const warnings = diagnostic.filter(({ kind }) => kind === "warning").map(({ text }) => text);
      read([...warnings, ...words].join(". "));
    },
    tick: clock.read,
  };
}

/** @returns {Drawing} */
export function comingTo() {
  const passage = paragraphs("lead");
  const read = whenChanged(announce);
  return {
    element: el("div", { class: "coming-to page" }, passage),
    draw(_, { words = [] }) {
      passage.set(words);
      read(words.join(" "));
    },
  };
}
