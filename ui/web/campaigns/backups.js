// Fetching a backup, and sending one, in pieces: the twin of net/client/transfers.py.

import { fromBase64, saveFile, toBase64 } from "../kit/files.js";

/** @import {Client} from "../client/client.js" */

const PIECE_BYTES = 45 * 1024;
const PIECE_PAUSE_MS = 1000 / 15;

const pause = () => new Promise((resume) => setTimeout(resume, PIECE_PAUSE_MS));

/** Gives nothing if a piece does not come. @param {Client} link */
export async function fetchBackup(link) {
  const pieces = [];
  for (let offset = 0; ; await pause()) {
    const piece = await link.request({ type: "fetch_backup", offset });
    if (!piece?.data) return null;
    const bytes = fromBase64(piece.data);
    pieces.push(bytes);
    offset += bytes.length;
    if (offset >= piece.size) return Object.assign(new Blob(pieces), { warning: piece.warning });
  }
}

/** @param {Client} link @param {string} table Its name. */
export async function saveBackup(link, table) {
  const backup = await fetchBackup(link);
  if (!backup) return;
  const words = table.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["table"];
  const name = `${words.join("-")}.backup.json`;
  await saveFile(name, backup, { note: backup.warning ?? "It has the GM's secrets in it." });
}

/** In the place of a room that was just created. @param {Client} link @param {File} file */
export async function putBackup(link, file) {
  for (let offset = 0; offset < file.size; offset += PIECE_BYTES) {
    if (offset) await pause();
    const data = toBase64(await file.slice(offset, offset + PIECE_BYTES).arrayBuffer());
    await link.request({ type: "put_backup", name: file.name, size: file.size, offset, data });
  }
}
