// Asking for a seat whose token is lost, from both sides of the door. The relay words it all.

import { button } from "../kit/buttons.js";
import { announce, el, overlay, placeOverlay } from "../kit/dom.js";
import { showDoor } from "./door.js";

/** @typedef {{id: string, text: string, offers: {label: string, command: any}[]}} Knock */

const SURPRISE_MS = 600;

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
  const answers = knock.offers.map(({ label, command }) =>
    button(label, () => send(command), { lit: command.type === "let_in" }),
  );
  bar.replaceChildren(
    el("p", { class: "caption" }, "At the door"),
    el("p", { class: "small" }, knock.text),
    el("div", { class: "row" }, ...answers),
  );
  placeOverlay();
  bar.inert = true; // A finger that was on its way to something else must give no seat away.
  setTimeout(() => (bar.inert = false), SURPRISE_MS);
  announce(knock.text);
}

/** @param {string} text @param {() => void} giveUp */
export function showWaiting(text, giveUp) {
  showDoor([el("p", {}, text)], button("Stop asking", giveUp, { action: "pause" }));
  announce(text);
}
