// Draws a sheet of the editor's form, which editor/form.py describes: the twin of sheets.py.

import { button } from "../../kit/buttons.js";
import { el, field } from "../../kit/dom.js";

/** @import {Blank, Row, Sheet} from "wire/editor" */
/** @typedef {string | boolean} Value */

/** @param {Sheet} sheet @param {any} draft @param {() => void} changed @param {() => void} add */
export function drawSheet(sheet, draft, changed, add) {
  /** @param {string[]} path */
  const at = (path) => path.reduce((within, key) => within[key], draft);
  /** @type {Map<HTMLElement, Row>} */
  const rows = new Map();

  function hideTheNeedless() {
    for (const [element, { needs = [] }] of rows) {
      element.hidden = needs.some(([path, value]) => at(path) !== value);
    }
  }

  /** @param {string[]} path @param {Value} value */
  function put(path, value) {
    at(path.slice(0, -1))[path[path.length - 1]] = value;
    hideTheNeedless();
    changed();
  }

  /** @param {Blank} blank */
  function typed({ path, name, hint = "", lines, unit }) {
    const input = lines
      ? el("textarea", { class: "field", rows: lines, "aria-label": name })
      : field(name, () => {}, { placeholder: hint, enterkeyhint: "done" });
    Object.assign(input, { value: at(path), dir: "auto", oninput: () => put(path, input.value) });
    return unit ? el("div", { class: "with-unit" }, input, unit) : input;
  }

  /** @param {Blank} blank */
  function turned({ path, name, turns = [] }) {
    const now = () => turns.findIndex(([value]) => value === at(path));
    const label = () => ({ label: turns[now()][1], name: `${name}: ${turns[now()][1]}` });
    function turn() {
      put(path, turns[(now() + 1) % turns.length][0]);
      made.set(label());
    }
    const made = button(label().label, turn, { ...label(), repeatable: true });
    return made;
  }

  /** @param {Row} row */
  function drawRow(row) {
    const blanks = row.blanks.map((blank) => {
      const made = blank.turns ? turned(blank) : typed(blank);
      made.style.flex = `${blank.share ?? 1} 1 ${row.blanks.length > 2 ? "40%" : "5.5rem"}`;
      return made;
    });
    const label = row.label && el("p", { class: "small dim" }, row.label);
    const element = el("div", {}, label, el("div", { class: "row" }, ...blanks));
    rows.set(element, row);
    return element;
  }

  const parts = [
    el("p", { class: "small dim" }, sheet.note),
    ...(sheet.adds ? [button(sheet.adds, add)] : []),
    ...(sheet.rows ?? []).map(drawRow),
    ...(sheet.cards ?? []).map((card) =>
      el("div", { class: "plate column" }, ...card.map(drawRow)),
    ),
  ];
  hideTheNeedless();
  return parts;
}
