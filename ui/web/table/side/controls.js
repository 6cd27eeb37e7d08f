// Controls for some fields. A value that has not been touched follows its field's default.

import { button } from "../../kit/buttons.js";
import { el, field as line, setText } from "../../kit/dom.js";
import { list } from "../../kit/list.js";
import { detailOf } from "../view.js";

/** @import {Field} from "wire/table" */
/** @typedef {{get: () => any, set: (value: unknown) => void, submit: () => void}} Value */
/** @typedef {HTMLElement & {draw: (field: Field) => void}} Control */

/**
 * Gives a box for figures a number pad. Several dice need the pad with a comma or a point, and a
 * number below zero needs the whole keyboard, since an iPhone's pads have no minus.
 * @param {HTMLInputElement} box @param {Field} [field]
 */
export function suitKeyboard(box, field) {
  const { kind = "", low = 0 } = field ?? {};
  const figures = kind === "dice" || kind === "number";
  const pad = kind === "dice" && low > 1 ? "decimal" : "numeric";
  box.inputMode = figures && low >= 0 ? pad : "text";
  box.toggleAttribute("data-figures", figures);
}

/** @param {() => void} submit @param {Map<string, any>} touched The values, as they are set. */
export function controls(submit, touched) {
  /** @type {Map<string, Field>} */
  let wanted = new Map();
  const element = list(el("div", { class: "controls" }), control);

  /** @param {{name: string, kind: string}} shape */
  function control({ name, kind }) {
    const make = { flag, pick: chips, picks: chips }[kind] ?? typed;
    return make(kind, {
      get: () => touched.get(name) ?? wanted.get(name)?.default,
      set(value) {
        touched.set(name, value);
        show();
        if (kind === "pick" && wanted.size === 1) submit(); // A lone pick is sent as it is made.
      },
      submit,
    });
  }

  function show() {
    [...wanted.values()].forEach((field, n) => {
      /** @type {Control} */ (element.children[n]).draw(field);
    });
  }

  return Object.assign(element, {
    /** What was touched is kept, as far as it is still on offer. @param {Field[]} fields */
    draw(fields) {
      wanted = new Map(fields.map((field) => [field.name, field]));
      for (const [name, value] of touched) {
        const field = wanted.get(name);
        const offered = (/** @type {string} */ id) => field?.options?.some((o) => o.id === id);
        if (field?.kind === "picks") touched.set(name, value.filter(offered));
        else if (!field || (field.kind === "pick" && !offered(value))) touched.delete(name);
      }
      element.set(fields.map(({ name, kind }) => ({ name, kind })));
      show();
    },
  });
}

/** @param {string} kind @param {Value} value @returns {Control} */
function typed(kind, value) {
  const [title, note] = [el("span", { class: "small dim" }), el("small", { class: "dim" })];
  const input = line("", value.submit, { oninput: () => value.set(input.value) });
  /** @type {Field | undefined} */
  let field;

  /** @param {number} by */
  function step(by) {
    const stepped = Number(input.value.normalize("NFKC")) + by;
    if (!Number.isInteger(stepped)) return input.select();
    value.set(Math.min(Math.max(stepped, field?.low ?? 0), field?.high ?? 0));
  }
  const [less, more] = [-1, 1].map((by) =>
    button(by > 0 ? "+" : "-", () => step(by), { repeatable: true }),
  );
  const parts = kind === "number" ? [less, input, more] : [input];
  const row = el("div", { class: "stepper" }, ...parts);
  return Object.assign(el("div", { class: `control ${kind}` }, title, row, note), {
    /** @param {Field} now */
    draw(now) {
      field = now;
      setText(title, now.label);
      setText(note, now.note ?? "");
      input.setAttribute("aria-label", now.label);
      suitKeyboard(input, now);
      less.set({ name: `${now.label}: less` });
      more.set({ name: `${now.label}: more` });
      if (input.value !== `${value.get() ?? ""}`) input.value = value.get() ?? "";
    },
  });
}

/** @param {string} _ @param {Value} value @returns {Control} */
function flag(_, value) {
  const toggle = button("", () => value.set(!value.get()), { repeatable: true });
  return Object.assign(el("div", { class: "control flag" }, toggle), {
    /** @param {Field} field */
    draw({ label, note }) {
      const on = Boolean(value.get());
      toggle.set({ label: `${label}: ${on ? "on" : "off"}`, detail: note, lit: on });
    },
  });
}

/** @param {string} kind @param {Value} value @returns {Control} */
function chips(kind, value) {
  const [title, note] = [el("span", { class: "small dim" }), el("small", { class: "dim" })];
  /** @returns {string[]} */
  const chosen = () => [value.get() ?? []].flat();

  /** @param {string} id */
  function press(id) {
    const others = chosen().filter((each) => each !== id);
    value.set(kind === "pick" ? id : chosen().includes(id) ? others : [...others, id]);
  }

  const row = list(el("div", { class: "row", role: "group" }), (/** @type {any} */ each) => {
    const { id, label, grave, lit } = each;
    const look = { detail: detailOf(each), hold: grave, repeatable: kind === "picks", lit };
    return button(label, () => press(id), { ...look, toggle: true });
  });
  return Object.assign(el("div", { class: "control" }, title, row, note), {
    /** @param {Field} field */
    draw({ label, options = [], note: words = "" }) {
      setText(title, options.length ? label : "");
      setText(note, words);
      row.setAttribute("aria-label", label);
      row.set(options.map((option) => ({ ...option, lit: chosen().includes(option.id) })));
    },
  });
}
