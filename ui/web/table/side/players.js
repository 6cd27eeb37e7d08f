// Who is at the table, and what they have agreed to leave out.

import { button } from "../../kit/buttons.js";
import { el, field, setText } from "../../kit/dom.js";
import { format, words } from "../../kit/facts.js";
import { list } from "../../kit/list.js";
import { inviteBox, moveToPhoneButton, tableLinks } from "../../shell/sharing.js";

/** @import {Panel} from "./panel.js" */
/** @import {Seat} from "../../games.js" */
/** @import {SeatRow} from "wire/table" */

const KINDS = [
  { kind: "line", name: "Line", title: words.table.LINES },
  { kind: "veil", name: "Veil", title: words.table.VEILS },
];

/** @param {Seat} seat @returns {Panel} */
export function players(seat) {
  const rename = () => seat.send({ type: "set_name", name: name.value });
  const name = field(words.table.YOUR_NAME, rename);
  const note = el("p", { class: "small", "data-tone": "note" });
  const seats = list(el("div"), (/** @type {SeatRow} */ { title, name, state, acts }) => {
    const who = el("p", {}, title, el("span", { class: "dim" }, ` ${state} `), el("bdi", {}, name));
    const buttons = acts.map(({ label, command, grave }) =>
      button(label, () => seat.send(command), { name: `${title}: ${label}`, hold: grave }),
    );
    return el("div", { class: "listed-row seat-row" }, who, ...buttons);
  });
  const links = tableLinks(seat);
  const naming = el("div", { class: "row" }, name, button("Set my name", rename));
  return {
    title: "Players and invite",
    parts: [inviteBox(seat), links, naming, moveToPhoneButton(seat), note, seats],
    follow(view, script) {
      links.update();
      setText(note, view.seats_note);
      seats.set(script.seats);
    },
  };
}

/** @param {Seat} seat @returns {Panel} */
export function limits(seat) {
  const subject = field(words.table.A_SUBJECT, () => add("line"));

  /** A refusal costs nothing that was typed. @param {string} kind */
  async function add(kind) {
    const text = subject.value;
    subject.value = "";
    if (!(await seat.insist({ type: "add_limit", kind, text }))) subject.value ||= text;
  }

  const lists = KINDS.map(({ kind }) =>
    list(el("div"), (/** @type {{text: string, gm: boolean}} */ { text, gm }) => {
      const remove = () => seat.send({ type: "remove_limit", kind, text });
      const look = { name: `Remove ${text}`, hold: true, bare: true };
      const words = el("p", { dir: "auto" }, text);
      return el("div", { class: "listed-row" }, words, gm && button("Remove", remove, look));
    }),
  );
  const adding = KINDS.map(({ kind, name }) =>
    button(format(words.table.ADD_LIMIT, { kind: name }), () => add(kind)),
  );
  const agreed = KINDS.flatMap(({ kind, name, title }, n) => {
    const label = format(words.table.INVOKE_LIMIT, { kind: name });
    const invoke = button(label, () => seat.insist({ type: "pause", tool: kind }));
    const heading = el("h3", { class: "caption" }, title);
    return [el("div", { class: "listed-row" }, heading, invoke), lists[n]];
  });
  return {
    title: words.table.LIMITS,
    parts: [subject, el("div", { class: "row" }, ...adding), ...agreed],
    holdsTyping: true,
    follow({ limits, gm }) {
      KINDS.forEach(({ kind }, n) => {
        lists[n].set(limits.filter((each) => each.kind === kind).map(({ text }) => ({ text, gm })));
      });
    },
  };
}
