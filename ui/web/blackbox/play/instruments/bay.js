// What is in front of the pilot: the dark, a hatch, the panel behind it, or the dice.

import { recall } from "../../../kit/device.js";
import { announce, el, interrupt } from "../../../kit/dom.js";
import { whenChanged } from "../../../kit/list.js";
import { speaker } from "../../../kit/speaker.js";
import { makePanel } from "../../panels/index.js";
import { ink, tell } from "../../props.js";
import { rollEntry } from "./roll-entry.js";

/** @import {Bay, Panel} from "wire/script" */

const bySwipes = () => recall("swipes", false);

/** A hand that has moved on has no use for the rest of the last description. */
function onTell(/** @type {string} */ text) {
  interrupt();
  announce(text);
}

/** @param {import("../../props.js").Props} props @param {() => void} onStir */
export function bay(props, onStir) {
  const [caption, title] = [el("p", { class: "caption" }), el("h2")];
  const words = el("p", { class: "words" });
  const [socket, roll] = [el("div", { class: "socket" }), rollEntry(props, "I rolled")];
  const face = el("div", { class: "face" }, caption, title, words);
  const element = el("section", { class: "bay column" }, face, socket, roll);
  /** @type {ReturnType<typeof makePanel> | undefined} */
  let panel;

  const fit = whenChanged((/** @type {Panel | undefined} */ wanted) => {
    const onSound = (/** @type {string} */ name) => speaker.play(name);
    panel?.destroy();
    panel = wanted && makePanel({ ...wanted, onSound, onTell, onStir, bySwipes });
    socket.replaceChildren(...(panel ? [panel.element, panel.controls] : []));
  });

  return Object.assign(element, {
    /** @param {Bay} bay @param {Panel} [behind] @param {string} [rollPrompt] */
    draw(bay, behind, rollPrompt) {
      fit(behind);
      roll.want(rollPrompt);
      element.dataset.kind = rollPrompt ? "rolling" : bay.kind;
      socket.hidden = bay.kind !== "panel";
      tell(caption, bay.caption);
      tell(title, rollPrompt ? "" : bay.title);
      tell(words, bay.kind === "panel" ? "" : bay.words);
      ink(words, bay.tone ?? "dim");
    },
    panel: () => (panel && !socket.hidden ? panel : null),
    keyboard: () => (panel && !socket.hidden ? panel.element : roll.keyboard()),
    amend: roll.amend,
    destroy: () => panel?.destroy(),
  });
}
