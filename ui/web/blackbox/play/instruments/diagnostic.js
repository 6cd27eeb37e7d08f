// The list of subsystems and warnings: the mech's own mind, and the pilot's HUD. Where there is
// little room, the stylesheet folds away all that the pilot cannot reach.

import { button } from "../../../kit/buttons.js";
import { el, setText } from "../../../kit/dom.js";
import { whenChanged } from "../../../kit/list.js";
import { actButton, ink } from "../../props.js";

/** @import {Act, Row} from "../../script.js" */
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

/** A switch that was worked for must not come up below the fold. @param {Element} element */
function reveal(element) {
  element.scrollIntoView({ block: "nearest" });
}

/** @param {number} index @param {Press} press */
function line(index, press) {
  const [name, status, odds] = [
    el("span", { class: "name" }),
    el("b"),
    el("span", { class: "odds" }),
  ];
  const [spoken, socket] = [el("span", { class: "unseen" }), el("span", { class: "socket" })];
  const seen = el("span", { class: "reading", "aria-hidden": true }, name, status, odds);
  const element = el("li", { style: { "--n": index } }, spoken, seen, socket);
  const fit = whenChanged((/** @type {Act | undefined} */ act) => {
    const key = act && actButton(act, press, { name: `${name.textContent}: ${act.label}` });
    if (act?.send?.type === "activate" && !socket.firstElementChild)
      requestAnimationFrame(() => reveal(element));
    socket.replaceChildren(key ?? "");
  });

  /** @param {Row} row */
  function draw(row) {
    element.className = row.kind;
    element.classList.toggle("reachable", Boolean(row.reachable));
    element.classList.toggle("repairing", Boolean(row.repairing));
    ink(element, row.tone);
    setText(spoken, row.spoken ?? row.text);
    setText(name, row.text);
    setText(status, row.status ?? "");
    setText(odds, row.odds === undefined ? "" : `${row.odds}%`);
    fit(row.switch);
  }
  return Object.assign(element, { draw });
}
