// A unit's sheet. A press uses a fact or edits it where it stands, and always explains it.

import { button } from "../../kit/buttons.js";
import { el, field, setText } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { list, whenChanged } from "../../kit/list.js";
import { gauge, spoken } from "../gauges.js";
import { dotted } from "../view.js";
import { suitKeyboard } from "./controls.js";

/** @import {Card, Fact, Offer} from "wire/table" */
/**
 * @typedef {object} Listener
 * @property {(offer: string) => void} take
 * @property {(editor: string, field: string) => void} edit It needs more than a line.
 */

/**
 * @param {import("../../games.js").Seat} seat @param {Listener} listener
 * @param {import("../pictures.js").Gallery} show
 */
export function unitSheet(seat, listener, show) {
  let editing = false;
  /** @type {Card | undefined} */
  let card;
  /** @type {{editor: string, name: string} | null} The value that is being typed. */
  let open = null;
  const [name, about] = [el("h2"), el("p", { class: "about" })];
  const edit = button("Edit", () => toggle(!editing), { action: "table_edit", ink: "blue" });
  const meaning = el("p", { class: "meaning" });
  // Lists keep what has not changed, so an open box keeps its text and its keyboard.
  const body = list(el("div", { class: "side-body" }), (/** @type {any} */ { heading, look }) =>
    heading
      ? el("h3", { class: "caption" }, heading)
      : list(el("div", { class: `facts ${look}` }), (/** @type {any} */ item) =>
          item.unit ? fact(item, look) : valueBox(item.editor, item.name),
        ),
  );
  const portrait = el("img", { class: "portrait", alt: "" });
  const head = el("div", { class: "side-head" }, portrait, el("div", {}, name, about), edit);
  const element = el("section", { class: "side-panel unit-sheet" }, head, body, meaning);
  const turnTo = whenChanged(() => {
    toggle(false);
    body.scrollTop = 0;
  });

  /** @param {Card | undefined} now */
  function draw(now) {
    card = now;
    const { id, face = {}, ...unit } = card ?? { name: "", side: "ally" };
    const { bars = [], sections = [] } = face;
    const runs = [{ title: "", look: "bars", facts: bars }, ...sections];
    const facts = runs.flatMap((run) => run.facts);
    if (!facts.some(isOpen)) open = null;
    turnTo(id);
    show(portrait, face.picture);
    setText(name, unit.name);
    name.dataset.tone = unit.side === "foe" ? "bad" : "note";
    setText(about, dotted(face.about, face.standing));
    edit.hidden = !facts.some(({ editor }) => editor);
    body.set(
      runs.flatMap(({ title, look = "rows" }) => [
        ...(title ? [{ heading: title }] : []),
        { title, look },
      ]),
    );
    const typed = facts.find(isOpen);
    body.querySelectorAll(".facts").forEach((/** @type {any} */ run, n) => {
      run.set(runs[n].facts.map((each) => (each === typed ? open : { ...each, unit: id })));
    });
    followValue();
  }

  /** @param {Fact} fact */
  function isOpen({ editor, field }) {
    return open !== null && editor === open.editor && field === open.name;
  }

  /** @param {boolean} on */
  function toggle(on) {
    editing = on;
    edit.set({ toggle: true, lit: on, bare: !on });
    element.classList.toggle("editing", on);
    setText(meaning, on ? words.table.PRESS_TO_CHANGE : "");
  }

  /** @param {Fact & {unit: string}} fact @param {string} look */
  function fact(fact, look) {
    const why = [fact.barred, fact.meaning].filter(Boolean).join(" ");
    const explain = () => setText(meaning, why && `${fact.label}. ${why}`);
    const attributes = {
      type: "button",
      class: `fact ${fact.offer ? "usable" : ""} ${fact.editor ? "editable" : ""}`,
      "aria-label": spoken(fact),
      "aria-description": why,
      "data-meaning": `${fact.unit} ${fact.label} ${fact.offer}`,
      onpointerenter: explain,
      onfocus: explain,
      onclick() {
        explain();
        if (fact.offer && !(editing && fact.editor)) listener.take(fact.offer);
        else if (fact.editor && fact.field) change(fact.editor, fact.field);
      },
    };
    if (look === "bars") return el("button", attributes, ...gauge(fact));
    const blank = fact.editor ? words.table.PRESS_TO_WRITE : "";
    const note = [fact.text, fact.meaning].filter(Boolean).join(" ") || blank;
    const label = el("span", { "data-tone": fact.tone }, fact.label);
    return el("button", attributes, label, el("span", {}, look === "notes" ? note : fact.text));
  }

  /** @param {string} editor @param {string} name */
  function fieldOf(editor, name) {
    /** @type {Offer[]} */
    const offers = seat.view.offers;
    return offers.find(({ id }) => id === editor)?.fields?.find((each) => each.name === name);
  }

  /** @param {string} offer @param {string} name @param {unknown} value */
  function send(offer, name, value) {
    return seat.send({ type: "act", offer, values: { [name]: value } });
  }

  /** @param {string} editor @param {string} name */
  function change(editor, name) {
    const wanted = fieldOf(editor, name);
    if (wanted?.kind === "flag") send(editor, name, !wanted.default);
    else if (wanted?.kind === "number" || wanted?.kind === "text") {
      open = { editor, name };
      draw(card);
      body.querySelector("input")?.focus();
      body.querySelector("input")?.select();
    } else listener.edit(editor, name);
  }

  /** @param {string} editor @param {string} name */
  function valueBox(editor, name) {
    const wanted = fieldOf(editor, name);
    const submit = async () => (await send(editor, name, line.value)) && close();
    const line = field(wanted?.label ?? "", submit);
    suitKeyboard(line, wanted);
    function close() {
      if (!line.isConnected) return;
      const run = row.parentElement;
      const place = [...(run?.children ?? [])].indexOf(row);
      open = null;
      draw(card);
      run?.querySelectorAll("button")[place]?.focus({ preventScroll: true });
    }
    const cancel = button("Cancel", close, { action: "pause", bare: true });
    const set = button("Set", submit, { lit: true });
    const row = el("div", { class: "row in-place" }, line, set, cancel);
    return row;
  }

  /** Until it is typed in, a box shows its `defaultValue`, so it follows the table. */
  function followValue() {
    const line = body.querySelector("input");
    const value = `${(open && fieldOf(open.editor, open.name)?.default) ?? ""}`;
    if (!line || line.defaultValue === value) return;
    const untouched = line.value === line.defaultValue;
    line.defaultValue = value;
    if (untouched && line.matches(":focus")) line.select();
  }

  const typing = () => body.querySelector("input:focus") !== null;
  return Object.assign(element, { draw, typing });
}
