// The token that holds a seat. It is kept under the room's code, for any tab to find, and in this
// tab's history too, which outlasts a reload where storage is blocked.

import { recall, remember } from "../kit/device.js";

/** @typedef {{code: string, token: string, left?: boolean}} Ticket */

/** @param {string} code @returns {Ticket | null} */
export function findTicket(code) {
  const found = [history.state?.ticket, recall(`ticket.${code}`, {})];
  return found.find((each) => each?.code === code && typeof each.token === "string") ?? null;
}

/** False if it will last only as long as this tab. @param {Ticket} ticket */
export function keepTicket(ticket) {
  history.replaceState({ ...history.state, ticket }, "");
  return remember(`ticket.${ticket.code}`, ticket);
}

/** @param {string} code */
export function tearUpTicket(code) {
  history.replaceState({ ...history.state, ticket: null }, "");
  remember(`ticket.${code}`, null);
}

/** The room that was last sat in, if its player never left it. */
export function unfinishedRoom() {
  const ticket = findTicket(recall("lastRoom", ""));
  return ticket && !ticket.left ? ticket.code : null;
}

/** @param {string} code */
export function noteLastRoom(code) {
  remember("lastRoom", code);
}

/**
 * A table as the start page lists it.
 * @typedef {{relay: string, code: string, game: string, name: string, players: string[],
 *   keeper: boolean, used: number, seat?: string}} SavedTable
 */

/** Those at this relay whose seats this browser holds, the latest first. @param {string} relay */
export function savedTables(relay) {
  const tables = Object.values(recall("tables", /** @type {Record<string, SavedTable>} */ ({})));
  const held = tables.filter((each) => each?.relay === relay && findTicket(each.code));
  return held.sort((one, other) => other.used - one.used);
}

/** With no table, it is taken off the list. @param {string} code @param {SavedTable} [table] */
export function noteTable(code, table) {
  remember("tables", { ...recall("tables", {}), [code]: table });
}
