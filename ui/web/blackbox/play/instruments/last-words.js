// Where last words are written. Until it is asked for, it is one dim line.

import { button } from "../../../kit/buttons.js";
import { recall, remember } from "../../../kit/device.js";
import { el, notice, setText } from "../../../kit/dom.js";
import { ink, inThisGame } from "../../props.js";
import { tidy } from "../../tidy.js";

/** @import {LastWords} from "wire/script" */

/** @param {import("../../../games.js").Seat} seat */
export function lastWordsBox(seat) {
  const draft = inThisGame(seat, "draft");
  const editor = el("textarea", {
    class: "field",
    rows: 4,
    dir: "auto",
    "aria-label": "Last words",
  });
  editor.addEventListener("input", () => {
    remember(draft, editor.value);
    count();
  });
  editor.value = recall(draft, "");
  const [tally, prompt] = [el("p", { class: "small tally" }), el("p", { class: "small dim" })];
  const form = el("div", { class: "column" }, editor, tally, prompt, button("Seal them", seal));
  const invitation = button("", begin, { bare: true });
  const offer = el("div", { class: "offer" }, invitation);
  const element = el("div", { class: "last-words column" }, offer, form);
  /** @type {LastWords | undefined} */
  let words;

  /** @param {boolean} shown */
  function showForm(shown) {
    [form.hidden, invitation.hidden] = [!shown, shown];
  }
  showForm(editor.value !== "");

  function begin() {
    editor.value ||= words?.written ?? "";
    count();
    showForm(true);
    editor.focus();
  }

  /** Shows how long they are, and says whether that fits. */
  function count() {
    const [length, longest] = [[...tidy(editor.value)].length, words?.longest ?? 0];
    setText(tally, `${length} / ${longest}`);
    ink(tally, length > longest ? "red" : "dim");
    return length <= longest;
  }

  /** False if they are too long. They are then left open, to be shortened. */
  function seal() {
    if (!words || form.hidden) return true;
    if (!count()) {
      notice(words.too_long, () => !count());
      editor.focus();
      return false;
    }
    const text = tidy(editor.value);
    if (text === words.written) forget(text);
    else seat.insist({ type: "last_words", text }).then((done) => done && forget(text));
    showForm(false);
    return true;
  }

  /** Unless more has been typed since it was sealed. @param {string} sealed */
  function forget(sealed) {
    if (tidy(editor.value) === sealed) remember(draft, "");
  }

  return Object.assign(element, {
    seal,
    /** @param {LastWords | undefined} now @param {boolean} offered */
    draw(now, offered) {
      words = now;
      offer.hidden = !offered;
      element.hidden = !now;
      invitation.set({ label: now?.invitation ?? "" });
      setText(prompt, now?.prompt ?? "");
      count();
    },
    keyboard: () => (words && !form.hidden ? editor : null),
  });
}
