// What opens beside the fight, in the sheet's place.

import { button } from "../../kit/buttons.js";
import { el } from "../../kit/dom.js";

/** @import {Page, Script, View} from "wire/table" */
/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {import("../../kit/dom.js").Child[]} parts
 * @property {(view: View, script: Script) => void} [follow]
 * @property {HTMLElement} [keyboard] What takes the focus as it opens.
 * @property {() => void} [closing]
 * @property {() => void} [leave] What its Close does, if that is more than putting it away.
 * @property {boolean} [holdsTyping] Only its own Close, or another panel, puts it away.
 */

/** @param {Panel} panel @param {() => void} [close] */
export function framed({ title, parts }, close) {
  const shut = close && button("Close", close, { action: "pause", bare: true });
  const head = el("div", { class: "side-head" }, el("h2", {}, title), shut);
  const body = el("div", { class: "side-body", tabindex: 0 }, ...parts);
  return el("section", { class: "side-panel" }, head, body);
}

/** @param {Page} page @returns {Panel} */
export function reading({ title, paragraphs }) {
  return { title, parts: paragraphs.map((text) => el("p", { class: "prose" }, text)) };
}
