// What a saved table is called in a list.

import { OPENINGS } from "../games.js";
import { words } from "../kit/facts.js";
import { unsentNotes } from "./drafts.js";

/** @import {SavedTable} from "./tickets.js" */

/** @param {SavedTable} table */
function titleOf({ game }) {
  return OPENINGS.find((each) => each.game === game)?.title ?? game;
}

/** @param {SavedTable} table */
export function nameOf(table) {
  return table.name || titleOf(table);
}

/** @param {SavedTable} table */
export function summaryOf(table) {
  const day = new Date(table.used).toLocaleDateString("en-GB", { dateStyle: "long" });
  const waiting = unsentNotes(table.code).length > 0 && words.seats.NOTES_WAITING;
  return [table.name && titleOf(table), table.players.join(", "), day, waiting]
    .filter(Boolean)
    .join(" · ");
}
