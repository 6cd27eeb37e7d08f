// A unit's sheet. A press uses a fact or edits it where it stands, and always explains it.

import { button } from "../../kit/buttons.js";
import { el, field, setText } from "../../kit/dom.js";
import { whenChanged } from "../../kit/list.js";
import { gauge, spoken } from "../gauges.js";
import { dotted } from "../view.js";

/** @import {Card, Fact, Field, Section} from "../view.js" */
/**
 * @typedef {object} Listener
 * @property {(offer: string) => void} take
 * @property {(editor: string, field: string) => void} edit It needs more than a line.
 */

/** @param {import("../../games.js").Seat} seat @param {Listener} listener */
export function unitSheet(seat, listener) {
  let editing = false;
  /** @type {HTMLElement | null} While there is one, the sheet stays as it is. */
  let typing = null;
  /** @type {Card | undefined} */
  let card;
  const [name, about] = [el("h2"), el("p", { class: "about" })];
  const edit = button("Edit", () => toggle(!editing), { action: "table_edit", ink: "blue" });
  const [body, meaning] = [el("div", { class: "side-body" }), el("p", { class: "meaning" })];
  const head = el("div", { class: "side-head" }, el("div", {}, name, about), edit);
  const element = el("section", { class: "side-panel unit-sheet" }, head, body, meaning);

  const turnTo = whenChanged(() => {
    toggle(false);
    body.scrollTop = 0;
  });
  const layOut = whenChanged((/** @type {Card} */ { id, face = {}, ...unit }) => {
    const { bars = [], sections = [] } = face;
    const focused = facts().findIndex((each) => each.matches(":focus"));
    turnTo(id);
    setText(name, unit.name);
    name.dataset.tone = unit.side === "foe" ? "bad" : "note";
    setText(about, dotted(face.about, face.standing));
    const gauges = el("div", { class: "facts bars" }, ...bars.map((bar) => fact(bar, gauge(bar))));
    body.replaceChildren(gauges, ...sections.flatMap(section));
    edit.hidden = !body.querySelector(".editable");
    facts()[focused]?.focus({ preventScroll: true });
  });

  function facts() {
    return [...body.querySelectorAll("button")];
  }

  /** @param {boolean} on */
  function toggle(on) {
    editing = on;
    edit.set({ lit: on, bare: !on });
    edit.ariaPressed = `${on}`;
    element.classList.toggle("editing", on);
    setText(meaning, on ? "Press a value to change it." : "");
  }

  /** @param {Section} section */
  function section({ title, facts, look }) {
    const each = facts.map((one) => {
      const blank = one.editor ? "Press to write." : "";
      const note = [one.text, one.meaning].filter(Boolean).join(" ") || blank;
      const label = el("span", { "data-tone": one.tone }, one.label);
      return fact(one, [label, el("span", {}, look === "notes" ? note : one.text)]);
    });
    const kind = `facts ${look ?? "rows"}`;
    return [el("h3", { class: "caption" }, title), el("div", { class: kind }, ...each)];
  }

  /** @param {Fact} fact @param {HTMLElement[]} parts */
  function fact(fact, parts) {
    const why = [fact.barred, fact.meaning].filter(Boolean).join(" ");
    const explain = () => setText(meaning, why && `${fact.label}. ${why}`);
    const attributes = {
      type: "button",
      class: `fact ${fact.offer ? "usable" : ""} ${fact.editor ? "editable" : ""}`,
      "aria-label": spoken(fact),
      "aria-description": why,
      onpointerenter: explain,
      onfocus: explain,
      onclick() {
        explain();
        if (fact.offer && !(editing && fact.editor)) listener.take(fact.offer);
        else if (fact.editor) change(made, fact.editor, fact.field);
      },
    };
    const made = el("button", attributes, ...parts);
    return made;
  }

  /** @param {HTMLElement} over @param {string} editor @param {string} [name] */
  function change(over, editor, name) {
    /** @type {import("../view.js").Offer[]} */
    const offers = seat.view.offers;
    const wanted = offers.find(({ id }) => id === editor)?.fields?.find((f) => f.name === name);
    if (!wanted) return;
    /** @param {unknown} value */
    const send = (value) =>
      seat.send({ type: "act", offer: editor, values: { [wanted.name]: value } });
    if (wanted.kind === "flag") send(!wanted.default);
    else if (wanted.kind === "number" || wanted.kind === "text") type(over, wanted, send);
    else listener.edit(editor, wanted.name);
  }

  /** @param {HTMLElement} over @param {Field} wanted @param {(text: string) => Promise<boolean>} send */
  function type(over, wanted, send) {
    typing?.dispatchEvent(new Event("cancel"));
    const submit = async () => (await send(line.value)) && stop();
    const line = field(wanted.label, submit, { value: `${wanted.default ?? ""}` });
    const cancel = button("Cancel", stop, { action: "pause", bare: true });
    const row = el("div", { class: "row in-place", oncancel: stop }, line);
    row.append(button("Set", submit, { lit: true }), cancel);
    function stop() {
      row.replaceWith(over);
      if (typing === row) typing = null;
      over.focus();
      if (card) draw(card);
    }
    typing = row;
    over.replaceWith(row);
    line.focus();
    line.select();
  }

  /** @param {Card} now */
  function draw(now) {
    card = now;
    if (!typing) layOut(now);
  }
  return Object.assign(element, { draw });
}
