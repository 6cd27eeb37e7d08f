// What has its one source in Python. ui/web/site.py writes it into the page.

/** @import {Poster} from "wire/protocol" */
/** @typedef {{id: string, default: string, meaning: string, urgent: boolean}} KeyAction */

/**
 * @type {{anyoneMayHost: boolean, poster: Poster,
 *   largestFile: number, longestName: number, sounds: string[], keys: Record<string, KeyAction[]>,
 *   colours: Record<string, string>,
 *   heart: {SPIKE: number, TIMES: number[], HEIGHTS: number[], EASE_SECONDS: number},
 *   words: Record<string, Record<string, any>>,
 *   delays: {seen_ms: number, run_ms: number, longest_run_ms: number}}}
 */
export const facts = JSON.parse(document.getElementById("facts")?.textContent ?? "");

/**
 * The sentences that the window says too: `words.table.NAME` is `NAME` in ui/table/words.py. Spell
 * each use out in full, so that tests/ui/web/test_words.py can check it.
 */
export const { words } = facts;

/**
 * Fills a sentence's `{blanks}`, as Python's `str.format` does.
 * @param {string} sentence @param {Record<string, string | number>} values
 */
export function format(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
