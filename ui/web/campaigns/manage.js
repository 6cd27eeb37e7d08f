// What Manage does to a saved table. Each of these sits down at it unseen for a moment, and the
// relay decides who may do what. Each rejects with a `Refusal`.

import { Client, Refusal } from "../client/client.js";
import { linkOf, newCode } from "../client/invite.js";
import { facts } from "../kit/facts.js";
import { keepNote, unsentNotes } from "../shell/drafts.js";
import {
  findOrIssueTicket,
  keepTicket,
  noteTable,
  tearUpTicket,
  thisDevice,
} from "../shell/tickets.js";
import { fetchBackup, putBackup, saveBackup } from "./backups.js";

/** @import {SavedTable} from "../shell/tickets.js" */

/** A backup says its game first. The relay judges all the rest. */
const GAME = /"format":\s*"blackbox-backup"[^{}]*?"game":\s*"([\w-]+)"/;

/** @param {SavedTable} table @param {string} name */
export function rename(table, name) {
  return seated(table, async (link) => {
    await link.command({ type: "name_table", name });
    return listed(table, link);
  });
}

/** @param {SavedTable} table @param {string} name */
export function backUp(table, name) {
  return seated(table, (link) => saveBackup(link, name));
}

/** @param {SavedTable} table */
export async function copy(table) {
  const backup = await seated(table, (link) => fetchBackup(link));
  const twin = await restore(table.relay, new File([backup ?? ""], "The copy"));
  const ending = " (copy)";
  const name = [...(table.name || "A table")].slice(0, facts.longestName - ending.length).join("");
  return rename(twin, name + ending);
}

/** Makes a new table at this relay from a backup. @param {string} relay @param {File} file */
export async function restore(relay, file) {
  const [, game] = GAME.exec(await file.slice(0, 1024).text()) ?? [];
  if (!game) throw new Refusal("bad_file", `${file.name}: this is not a backup file.`);
  const code = newCode();
  const table = { relay, code, game, name: "", players: [], keeper: true, used: Date.now() };
  try {
    await seated(table, (link) => fill(link, file), { type: "create", game });
  } catch (error) {
    tearUpTicket(code);
    throw error;
  }
  noteTable(code, table);
  return seated(table, async (link) => listed(table, link));
}

/** Deletes the table at the relay, for every player. @param {SavedTable} table */
export async function remove(table) {
  await seated(table, (link) => link.request({ type: "delete_room" })).catch((error) => {
    if (!["no_such_room", "room_expired"].includes(error.code)) throw error;
  });
  tearUpTicket(table.code);
}

/** A refused file leaves no empty room behind. @param {Client} link @param {File} file */
async function fill(link, file) {
  try {
    await putBackup(link, file);
  } catch (error) {
    await link.request({ type: "delete_room" }).catch(() => {});
    throw error;
  }
}

/** @param {SavedTable} table @param {Client} link @returns {SavedTable} */
function listed(table, link) {
  const now = { ...table, ...link.view.listing };
  noteTable(table.code, now);
  return now;
}

/** Sends unsent notes, so that a backup has them. @param {Client} link @param {string} code */
async function sendNotes(link, code) {
  for (const draft of unsentNotes(code)) {
    const taken = await link.command({ type: "write_note", ...draft }).catch(() => false);
    if (taken) keepNote(code, { ...draft, was: draft.text });
  }
}

/**
 * @template T @param {SavedTable} table @param {(link: Client) => Promise<T>} work
 * @param {import("../client/client.js").Message} [hello]
 */
async function seated(table, work, hello = { type: "join", wants: "own" }) {
  const [{ code, token }, device] = [findOrIssueTicket(table.code), thisDevice()];
  /** @type {Client} */
  const link = await new Promise((resolve, gaveUp) => {
    const made = new Client(
      linkOf(table),
      { ...hello, token, device },
      { changed: () => resolve(made), told() {}, gaveUp },
    );
  });
  keepTicket({ code, token, device });
  try {
    await sendNotes(link, code);
    return await work(link);
  } finally {
    link.close();
  }
}
