// Where last words are written. Until it is asked for, it is one dim line.

import { button } from "../../../kit/buttons.js";
import { recall, remember } from "../../../kit/device.js";
import { el, setText } from "../../../kit/dom.js";

/** @import {LastWords} from "../../script.js" */

/** @param {import("../../../games.js").Seat} seat */
export function lastWordsBox(seat) {
  // So that a reload loses none of it, and the next game at this table finds none of it.
  const draft = `draft.${seat.invite.slice(-8)}.${seat.view.earlier_games ?? 0}`;
  const editor = el("textarea", {
    class: "field",
    rows: 4,
    dir: "auto",
    "aria-label": "Last words",
  });
  editor.addEventListener("input", () => remember(draft, editor.value));
  editor.value = recall(draft, "");
  const prompt = el("p", { class: "small dim" });
  const form = el("div", { class: "column" }, editor, prompt, button("Seal them", seal));
  const invitation = button("", begin, { bare: true });
  const element = el("div", { class: "last-words column" }, invitation, form);
  /** @type {LastWords | undefined} */
  let words;

  /** @param {boolean} shown */
  function showForm(shown) {
    [form.hidden, invitation.hidden] = [!shown, shown];
  }
  showForm(editor.value !== "");

  function begin() {
    editor.value ||= words?.written ?? "";
    showForm(true);
    editor.focus();
  }

  /** False if they are too long. The relay says so, and they are left to mend. */
  function seal() {
    if (!words || form.hidden) return true;
    const text = editor.value.trim();
    if (text === words.written) forget(text);
    else seat.insist({ type: "last_words", text }).then((done) => done && forget(text));
    const fits = [...text].length <= words.longest;
    showForm(!fits);
    return fits;
  }

  /** Unless more has been typed since it was sealed. @param {string} sealed */
  function forget(sealed) {
    if (editor.value.trim() === sealed) remember(draft, "");
  }

  return Object.assign(element, {
    seal,
    /** @param {LastWords} [now] */
    draw(now) {
      words = now;
      element.hidden = !now;
      invitation.set({ label: now?.invitation ?? "" });
      setText(prompt, now?.prompt ?? "");
    },
    keyboard: () => (words && !form.hidden ? editor : null),
  });
}
