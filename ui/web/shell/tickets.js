// The token that holds a seat. It is kept under the room's code, for any tab to find, and in this
// tab's history too, which outlasts a reload where storage is blocked.

import { linkOf, newToken } from "../client/invite.js";
import { recall, remember } from "../kit/device.js";

/**
 * @typedef {object} Ticket
 * @property {string} code
 * @property {string} token
 * @property {string} [device] The name that the relay knows for the tab that last had the seat.
 * @property {boolean} [left] Its player stood up, so the invite stops at the door.
 * @property {boolean} [unseated] The token has no seat yet, or has lost the one it had.
 */

/** @param {string} code @returns {Ticket | null} */
export function findTicket(code) {
  const found = [history.state?.ticket, recall(`ticket.${code}`, {})];
  return found.find((each) => each?.code === code && typeof each.token === "string") ?? null;
}

/** A new token is saved before it is sent, so that a lost welcome costs no seat. */
export function findOrIssueTicket(/** @type {string} */ code) {
  const ticket = findTicket(code) ?? { code, token: newToken(), unseated: true };
  if (ticket.unseated) keepTicket(ticket);
  return ticket;
}

/** False if it will last only as long as this tab. @param {Ticket} ticket */
export function keepTicket(ticket) {
  history.replaceState({ ...history.state, ticket }, "");
  return remember(`ticket.${ticket.code}`, ticket);
}

/** What this tab calls itself to the relay. It stays the same through a reload. */
export function thisDevice() {
  const device = history.state?.device ?? newToken(12);
  history.replaceState({ ...history.state, device }, "");
  return /** @type {string} */ (device);
}

/** Forgets the token, and takes its table off the start page. @param {string} code */
export function tearUpTicket(code) {
  history.replaceState({ ...history.state, ticket: null }, "");
  remember(`ticket.${code}`, null);
  noteTable(code);
}

/** The room that was last sat in, if its player never left it. */
export function unfinishedRoom() {
  const ticket = findTicket(recall("lastRoom", ""));
  return ticket && !ticket.left && !ticket.unseated ? ticket.code : null;
}

/** @param {string} code */
export function noteLastRoom(code) {
  remember("lastRoom", code);
}

/**
 * A table, or an unfinished game of Blackbox, as the start page lists it.
 * @typedef {{relay: string, code: string, game: string, name: string, players: string[],
 *   keeper: boolean, owner?: boolean, used: number}} SavedTable
 */

/** Those at this relay that this browser has a ticket for, the latest first. @param {string} relay */
export function savedTables(relay) {
  const tables = Object.values(recall("tables", /** @type {Record<string, SavedTable>} */ ({})));
  const held = tables.filter((each) => each?.relay === relay && findTicket(each.code));
  return held.sort((one, other) => other.used - one.used);
}

/** With no table, it is taken off the list. @param {string} code @param {SavedTable} [table] */
export function noteTable(code, table) {
  remember("tables", { ...recall("tables", {}), [code]: table });
}

/** Goes to a room from the start page. It is a press, so it takes the seat from any device. */
export function returnTo(/** @type {{relay: string, code: string}} */ { relay, code }) {
  const ticket = findTicket(code);
  location.assign(linkOf({ relay, code, token: ticket?.unseated ? "" : ticket?.token }));
}
