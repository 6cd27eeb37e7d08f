// Asking for a seat whose token is lost, from both sides of the door. The relay words it all.

import { button } from "../kit/buttons.js";
import { announce, el, overlay, placeOverlay } from "../kit/dom.js";
import { showForm } from "./form.js";

/** @import {Knock} from "wire/protocol" */

const bar = el("div", { class: "plate column knock", hidden: true });
overlay.append(bar);
let shown = "";

/**
 * One caller at a time, the earliest first. It takes neither the focus nor a key.
 * @param {Knock[]} knocks @param {(command: object) => unknown} send
 */
export function showKnocks([knock], send) {
  if (JSON.stringify(knock ?? null) === shown) return;
  shown = JSON.stringify(knock ?? null);
  bar.hidden = !knock;
  if (!knock) return;
  const answers = knock.offers.map(({ label, command, hold }) =>
    button(label, () => send(command), { hold, lit: command.type === "let_in" && !hold }),
  );
  bar.replaceChildren(
    el("p", { class: "caption" }, "At the door"),
    el("p", { class: "small" }, knock.text),
    el("div", { class: "row" }, ...answers),
  );
  placeOverlay();
  announce(knock.text);
}

/** @param {string} text @param {() => void} giveUp */
export function showWaiting(text, giveUp) {
  showForm("Blackbox", [el("p", {}, text)], button("Stop asking", giveUp, { action: "pause" }));
  announce(text);
}
