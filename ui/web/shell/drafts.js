// Notes that the relay has not taken yet: the twin of ui/seats/drafts.py.

import { keysUnder, recall, remember } from "../kit/device.js";

/** @typedef {{note: string, text: string, was: string}} Unsent `was` is what the writer began from. */

/** @param {string} code The table's. @returns {Unsent[]} */
export function unsentNotes(code) {
  const prefix = `notes.${code}.`;
  return keysUnder(prefix)
    .map((key) => ({ ...recall(key, { text: "", was: "" }), note: key.slice(prefix.length) }))
    .filter(({ text, was }) => text !== was);
}

/** Once its two texts are the same, nothing is left to keep. @param {string} code @param {Unsent} draft */
export function keepNote(code, { note, text, was }) {
  remember(`notes.${code}.${note}`, text === was ? null : { text, was });
}
