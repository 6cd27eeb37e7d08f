// Notes in paragraphs, and the table's name: the twin of ui/table/side/notes.py.

import { button } from "../../kit/buttons.js";
import { facts, recall, remember } from "../../kit/device.js";
import { el, field, setText } from "../../kit/dom.js";

/** @import {Panel} from "./panel.js" */
/** @import {Seat} from "../../games.js" */
/** @import {Note} from "../view.js" */

/** Notes are saved when the typing stops for this long. */
const PAUSE_MS = 2000;

/** @type {WeakMap<Seat, Record<string, Draft>>} */
const drafts = new WeakMap();

/** One note's text at this seat. It outlasts its panel and a reload, until the relay has it. */
class Draft {
  changed = () => {};
  #seat;
  #key;
  #was;
  #sending = false;
  #pause = 0;

  /** @param {Seat} seat @param {Note} note */
  constructor(seat, note) {
    this.#seat = seat;
    this.#key = `notes.${seat.invite.slice(-8)}.${note.id}`;
    this.note = note;
    const { text, was } = recall(this.#key, { text: note.text ?? "", was: note.text ?? "" });
    this.text = text;
    this.#was = was;
  }

  get saved() {
    return this.text === this.#was;
  }

  /** @param {string} text */
  type(text) {
    this.text = text;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.save(), PAUSE_MS);
    this.#keep();
    this.changed();
  }

  /** Unsaved typing stays, and so does the space or new line that a writer has paused on. */
  follow() {
    /** @type {Note[]} */
    const notes = this.#seat.view.notes;
    this.note = notes.find(({ id }) => id === this.note.id) ?? this.note;
    const { text = "" } = this.note;
    if (this.saved && !this.#sending && wordsOf(text) !== wordsOf(this.text)) {
      this.text = this.#was = text;
    }
    this.changed();
  }

  async save() {
    if (this.saved || this.#sending) return;
    const command = { type: "write_note", note: this.note.id, text: this.text, was: this.#was };
    this.#sending = true;
    const taken = await this.#seat.insist(command);
    this.#sending = false;
    if (!taken) return;
    this.#was = command.text;
    this.#keep();
    this.follow();
    this.save();
  }

  #keep() {
    remember(this.#key, this.saved ? null : { text: this.text, was: this.#was });
  }
}

/** @param {string} text */
function wordsOf(text) {
  return text.trim().split(/\s+/).join(" ");
}

/** @param {Seat} seat @param {Note} opened @returns {Panel} */
export function notes(seat, opened) {
  const own = drafts.get(seat) ?? {};
  drafts.set(seat, own);
  own[opened.id] ??= new Draft(seat, opened);
  const draft = own[opened.id];
  const look = { class: "field notes-editor", dir: "auto", "aria-label": opened.title };
  const editor = el("textarea", { ...look, oninput: () => draft.type(editor.value) });
  const state = el("p", { class: "small dim" });

  draft.changed = () => {
    const { longest = 0, secret } = draft.note;
    if (editor.value !== draft.text) {
      const place = editor.value ? editor.selectionStart : draft.text.length;
      editor.value = draft.text;
      editor.setSelectionRange(place, place);
    }
    editor.readOnly = !longest;
    const over = [...draft.text].length - longest;
    const unsaved = over > 0 ? `Too long to save, by ${over}` : "Not saved yet";
    const how = longest ? (draft.saved ? "Saved" : unsaved) : "Only to read";
    setText(state, `${how} · ${secret ? "only the GM sees them" : "everybody sees them"}`);
  };
  draft.save();
  return {
    title: opened.title,
    parts: [editor, state],
    holdsTyping: true,
    follow: () => draft.follow(),
    closing: () => draft.save(),
  };
}

/** @param {Seat} seat @param {() => void} close @returns {Panel} */
export function naming(seat, close) {
  const rename = async () => (await seat.send({ type: "name_table", name: name.value })) && close();
  const given = { value: seat.view.listing.name, maxlength: facts.longestName };
  const name = field("The table's name", rename, given);
  const words = el("p", { class: "small dim" }, "Everybody's start screen lists it by this name.");
  const parts = [name, words, button("Done", rename, { lit: true })];
  return { title: "Name the table", parts, keyboard: name, holdsTyping: true };
}
