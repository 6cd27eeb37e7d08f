// The tapes that this browser holds. Their pieces are in IndexedDB, and localStorage lists them, so
// that a start page can tell whether there are any without fetching this.

import { listTape, tapes } from "../../shell/voices.js";

/** @import {Keepsake, Piece} from "wire/keepsake" */

const VERSION = 1;
/** Room for the longest game that comes with the program, twice over. */
const ROOM_BYTES = 24 * 2 ** 20;

/** @type {Promise<IDBDatabase> | undefined} */
let opened;
/** A piece that was on its way when its tape was erased must not bring the tape back. */
const erased = new Set();

/** Why a game's voices could not be kept here, if that is so. */
export async function checkStore() {
  try {
    await transact("readwrite", (pieces) => {
      pieces.put({ tape: "", stretch: "", number: 0, sound: "-".repeat(4096) });
      return pieces.delete(allOf(""));
    });
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    return quota - usage < ROOM_BYTES ? "full" : undefined;
  } catch (error) {
    return troubleOf(error);
  }
}

/** What blackbox/engine/line.py calls this failure. @param {any} error */
export function troubleOf(error) {
  return error?.name === "QuotaExceededError" ? "full" : "blocked";
}

/** @param {Piece} piece */
export async function keep(piece) {
  if (erased.has(piece.tape)) return;
  listTape(piece.tape, true);
  await transact("readwrite", (pieces) => pieces.put(piece));
}

/** @param {string} tape @returns {Promise<Piece[]>} */
export function piecesOf(tape) {
  return transact("readonly", (pieces) => pieces.getAll(allOf(tape))).catch(() => []);
}

/** For a piece that is safe somewhere else. @param {Piece} piece */
export async function drop({ tape, stretch, number }) {
  const left = await transact("readwrite", (pieces) => {
    pieces.delete([tape, stretch, number]);
    return pieces.count(allOf(tape));
  });
  listTape(tape, left > 0);
}

/** So that the voices can still be saved when the room is gone. @param {Keepsake} keepsake */
export async function keepBeside(keepsake) {
  if (erased.has(keepsake.tape) || !tapes().includes(keepsake.tape)) return;
  await transact("readwrite", (_, keepsakes) => keepsakes.put(keepsake)).catch(() => {});
}

/** @param {string} tape @returns {Promise<Keepsake | undefined>} */
export function keepsakeOf(tape) {
  return transact("readonly", (_, keepsakes) => keepsakes.get(tape)).catch(() => {});
}

/** @param {string} tape */
export async function erase(tape) {
  erased.add(tape);
  await transact("readwrite", (pieces, keepsakes) => {
    keepsakes.delete(tape);
    return pieces.delete(allOf(tape));
  });
  listTape(tape, false);
}

/** The keys of all a tape's pieces. An array sorts after any string. @param {string} tape */
function allOf(tape) {
  return IDBKeyRange.bound([tape], [tape, []]);
}

/**
 * Gives the request's result, once it has been written.
 * @param {IDBTransactionMode} mode
 * @param {(pieces: IDBObjectStore, keepsakes: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>}
 */
async function transact(mode, work) {
  opened ??= open();
  try {
    const transaction = (await opened).transaction(["pieces", "keepsakes"], mode);
    const request = work(transaction.objectStore("pieces"), transaction.objectStore("keepsakes"));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    opened = undefined; // A phone may close the database while the page is hidden.
    throw error;
  }
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("blackbox-voices", VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("pieces", { keyPath: ["tape", "stretch", "number"] });
      request.result.createObjectStore("keepsakes", { keyPath: "tape" });
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
