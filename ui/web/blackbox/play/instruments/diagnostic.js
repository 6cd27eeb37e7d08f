// The list of subsystems and warnings: the mech's own mind, and the pilot's HUD. Where there is
// little room, the stylesheet folds away all that the pilot cannot reach.

import { button } from "../../../kit/buttons.js";
import { el, setText } from "../../../kit/dom.js";
import { redrawn, whenChanged } from "../../../kit/list.js";
import { actButton, ink } from "../../props.js";

/** @import {Act, Row} from "wire/script" */
/** @import {Press} from "../../props.js" */

/** @param {Press} press */
export function diagnostic(press) {
  const list = el("ul");
  const fold = button("", () => unfold(!element.classList.contains("unfolded")), { bare: true });
  const element = el("section", { class: "diagnostic", "aria-label": "Diagnostic" }, list, fold);
  /** @type {ReturnType<typeof line>[]} */
  const lines = [];

  /** @param {boolean} open */
  function unfold(open) {
    element.classList.toggle("unfolded", open);
    fold.set({ label: open ? "Show less" : "The whole diagnostic" });
    fold.setAttribute("aria-expanded", String(open));
  }
  unfold(false);

  /** @param {Row[]} rows */
  function draw(rows) {
    rows.forEach((row, n) => {
      lines[n] ??= list.appendChild(line(n, press));
      lines[n].draw(row);
    });
  }
  return Object.assign(element, { draw });
}

/** @param {number} index @param {Press} press */
function line(index, press) {
  const [spoken, socket] = [el("span", { class: "unseen" }), el("span", { class: "socket" })];
  const seen = redrawn(el("span", { class: "reading", "aria-hidden": true }), reading);
  const element = el("li", { style: { "--n": index } }, spoken, seen, socket);
  const fit = whenChanged((/** @type {{name: string, act?: Act}} */ { name, act }) => {
    // A switch that the pilot has just worked for must not appear out of sight.
    if (act?.send?.type === "activate" && !socket.firstElementChild)
      requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
    socket.replaceChildren(act ? actButton(act, press, { name: `${name}: ${act.label}` }) : "");
  });

  /** @param {Row} row */
  function draw(row) {
    element.className = row.kind;
    element.classList.toggle("reachable", Boolean(row.reachable));
    element.classList.toggle("repairing", Boolean(row.repairing));
    ink(element, row.tone);
    setText(spoken, row.spoken ?? row.text);
    seen.set(row);
    fit({ name: row.text, act: row.switch });
  }
  return Object.assign(element, { draw });
}

/** @param {Row} row */
function reading({ text, status, odds }) {
  return [
    el("span", { class: "name" }, text),
    status && el("b", {}, status),
    odds !== undefined && el("span", { class: "odds" }, `${odds}%`),
  ];
}
