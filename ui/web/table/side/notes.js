// Notes in paragraphs, and the table's name: the twin of ui/table/side/notes.py.

import { button } from "../../kit/buttons.js";
import { el, field, setText } from "../../kit/dom.js";
import { facts, format, words } from "../../kit/facts.js";
import { list } from "../../kit/list.js";
import { keepNote, unsentNotes } from "../../shell/drafts.js";
import { caretIn } from "./caret.js";

/** @import {Panel} from "./panel.js" */
/** @import {Seat} from "../../games.js" */
/** @import {Note} from "wire/table" */

/** Notes are saved when the typing stops for this long. */
const PAUSE_MS = 2000;

/** One note's text at this seat. It outlasts its panel and a reload, until the relay has it. */
class NoteDraft extends EventTarget {
  refused = false;
  #seat;
  #was;
  #sending = false;
  #pause = 0;

  /** @param {Seat} seat @param {string} id */
  constructor(seat, id) {
    super();
    this.#seat = seat;
    this.note = noteIn(seat.view, { id, title: words.table.STRAY_NOTE });
    const unsent = unsentNotes(codeOf(seat)).find(({ note }) => note === id);
    this.text = unsent?.text ?? this.note.text ?? "";
    this.#was = unsent?.was ?? this.text;
  }

  get saved() {
    return this.text === this.#was;
  }

  get #unsent() {
    return { note: this.note.id, text: this.text, was: this.#was };
  }

  /** @param {string} text */
  type(text) {
    this.text = text;
    this.refused = false;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.save(), PAUSE_MS);
    keepNote(codeOf(this.#seat), this.#unsent);
    this.follow();
  }

  giveUp() {
    this.type(this.#was);
  }

  /** Others' changes wait while there is typing to save. The relay merges the two. */
  follow() {
    this.note = noteIn(this.#seat.view, this.note);
    if (this.saved && !this.#sending) this.text = this.#was = this.note.text ?? "";
    this.dispatchEvent(new Event("change"));
  }

  async save() {
    if (this.saved || this.#sending || this.refused) return;
    const sent = this.#unsent;
    this.#sending = true;
    const taken = await this.#seat.insist({ type: "write_note", ...sent });
    this.#sending = false;
    this.refused = !taken && sent.text === this.text;
    if (taken) {
      this.#was = sent.text;
      keepNote(codeOf(this.#seat), this.#unsent);
    }
    this.follow();
    this.save();
  }
}

/** @param {Seat} seat */
function codeOf(seat) {
  return seat.invite.slice(-8);
}

/**
 * One that has left the view is kept as it last was, but only to read.
 * @param {{notes: Note[]}} view @param {Note} last @returns {Note}
 */
function noteIn({ notes }, last) {
  return notes.find(({ id }) => id === last.id) ?? { ...last, longest: 0 };
}

/**
 * Every draft at this seat, and a button for each that the relay cannot take just now.
 * @param {Seat} seat @param {(id: string) => void} open
 */
export function noteDrafts(seat, open) {
  /** @type {Map<string, NoteDraft>} */
  const drafts = new Map();
  const element = list(
    el("div", { class: "waiting-notes" }),
    (/** @type {string[]} */ [id, label]) => button(label, () => open(id)),
  );

  function draw() {
    const stuck = [...drafts.values()].filter(
      (each) => !each.saved && (each.refused || seat.trouble),
    );
    element.set(stuck.map((each) => [each.note.id, labelOf(each)]));
  }

  /** Whatever waits in it is sent, even if it was refused before. @param {string} id */
  function draft(id) {
    const found = drafts.get(id) ?? new NoteDraft(seat, id);
    drafts.set(id, found);
    found.addEventListener("change", draw);
    found.refused = false;
    found.save();
    return found;
  }

  function save() {
    for (const each of drafts.values()) each.save();
  }

  for (const { note } of unsentNotes(codeOf(seat))) draft(note);
  return { element, draw, draft, save };
}

/** @param {NoteDraft} draft */
function labelOf({ refused, note: { title } }) {
  if (refused) return format(words.table.REFUSED_NOTE, { title });
  return format(words.table.WAITING_NOTE, { title });
}

/** @param {NoteDraft} draft @returns {Panel} */
export function notes(draft) {
  const { title } = draft.note;
  const look = { class: "field notes-editor", dir: "auto", "aria-label": title };
  const editor = el("textarea", { ...look, oninput: () => draft.type(editor.value) });
  const line = el("p", { class: "small dim" });
  const giveUp = button(words.table.GIVE_UP_NOTE, () => draft.giveUp(), { hold: true, ink: "red" });

  function draw() {
    const { longest = 0, secret } = draft.note;
    if (editor.value !== draft.text) replaceText(editor, draft.text);
    editor.readOnly = !longest;
    giveUp.hidden = !draft.refused;
    const count = [...draft.text].length - longest;
    const unsaved = count > 0 ? format(words.table.TOO_LONG_BY, { count }) : words.table.NOT_SAVED;
    const state = longest ? (draft.saved ? words.table.SAVED : unsaved) : words.table.READ_ONLY;
    const told = secret
      ? format(words.table.SECRET_NOTE, { state })
      : format(words.table.OPEN_NOTE, { state });
    setText(line, told);
  }

  draft.addEventListener("change", draw);
  return {
    title,
    parts: [editor, line, giveUp],
    holdsTyping: true,
    follow: () => draft.follow(),
    closing: () => draft.removeEventListener("change", draw),
  };
}

/** The caret and the selection stay with their text. @param {HTMLTextAreaElement} editor @param {string} text */
function replaceText(editor, text) {
  const { value, selectionStart, selectionEnd, selectionDirection, scrollTop } = editor;
  const moved = (/** @type {number} */ at) => caretIn(text, value.slice(0, at), value.slice(at));
  editor.value = text;
  editor.setSelectionRange(moved(selectionStart), moved(selectionEnd), selectionDirection);
  editor.scrollTop = scrollTop;
}

/** @param {Seat} seat @param {() => void} close @returns {Panel} */
export function naming(seat, close) {
  const rename = async () => (await seat.send({ type: "name_table", name: name.value })) && close();
  const given = { value: seat.view.listing.name, maxlength: facts.longestName };
  const name = field(words.seats.TABLES_NAME, rename, given);
  const about = el("p", { class: "small dim" }, words.table.ABOUT_THE_NAME);
  const parts = [name, about, button("Done", rename, { lit: true })];
  return { title: words.table.NAME_THE_TABLE, parts, keyboard: name, holdsTyping: true };
}
