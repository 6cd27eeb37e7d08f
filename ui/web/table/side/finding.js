// Which choices the finder lists for what was typed. ui/table/side/finding.py is its twin, and both
// pass tests/ui/table/cases.json.

import { format, words } from "../../kit/facts.js";
import { dotted } from "../view.js";

/** @import {Choice} from "wire/table" */

const MOST_FOUND = 12;

/**
 * The best few, and a word on the rest.
 * @param {Choice[]} choices @param {string} typed @param {string} unit The one in hand.
 * @returns {[Choice[], string]}
 */
export function find(choices, typed, unit) {
  const wanted = folded(typed).split(/\s+/);
  const matches = (passage = "") => wanted.every((word) => folded(passage).includes(word));

  /** By its label before its small print, an act before a term, the unit in hand first. */
  function rank(/** @type {Choice} */ choice) {
    const elsewhere = Boolean(choice.unit) && choice.unit !== unit;
    return 4 * +!matches(choice.label) + 2 * +(choice.does === "explain") + +elsewhere;
  }

  const found = choices.filter(({ label, group, detail }) => matches(dotted(label, group, detail)));
  const count = found.length - MOST_FOUND;
  const rest = count > 0 ? format(words.table.MORE_FOUND, { count }) : "";
  found.sort((one, other) => rank(one) - rank(other));
  return [found.slice(0, MOST_FOUND), found.length ? rest : words.table.NOTHING_FOUND];
}

/** Without case or accents. Lowering and then raising makes both ß and ẞ into SS. */
function folded(/** @type {string} */ text) {
  return text
    .toLowerCase()
    .toUpperCase()
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "");
}
