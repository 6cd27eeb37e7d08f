// The player's own scenarios, kept in this browser: the twin of ui/blackbox/shelf.py.

import { newToken } from "../../client/invite.js";
import { recall, remember } from "../../kit/device.js";
import { notice } from "../../kit/dom.js";
import { saveFile, toBase64 } from "../../kit/files.js";

/** @import {Shelved} from "wire/editor" */
/** @typedef {{name: string, data: string}} SentFile */

const NOT_KEPT = "This browser will not keep it once this page closes. Save it as a file.";

/** @returns {Record<string, Shelved>} By an id of this browser's own. */
export function contents() {
  return recall("scenarios", {});
}

/**
 * Keeps a scenario, and gives its id. It replaces the one with id `lastAs`, if their titles match.
 * @param {Shelved} shelved @param {string} [lastAs]
 */
export function put(shelved, lastAs = "") {
  const shelf = contents();
  const same = Object.keys(shelf).find((id) => shelf[id].text === shelved.text);
  const id = same ?? (shelf[lastAs]?.title === shelved.title ? lastAs : newToken());
  rewrite(id, shelved);
  return id;
}

/** @param {string} id @param {Shelved} [shelved] With none, it is deleted. */
export function rewrite(id, shelved) {
  const shelf = contents();
  if (shelved) shelf[id] = shelved;
  else delete shelf[id];
  if (!remember("scenarios", shelf)) notice(NOT_KEPT);
}

/** @param {Shelved} shelved */
export function save({ file_name, text }) {
  return saveFile(file_name, text, { type: "application/toml" });
}

/** As the relay takes one. @param {Shelved} shelved @returns {SentFile} */
export function asSent({ file_name, text }) {
  return { name: file_name, data: toBase64(new TextEncoder().encode(text)) };
}

/**
 * One byte more than `largest` is sent, and the relay does the refusing.
 * @param {File} file @param {number} largest @returns {Promise<SentFile | undefined>}
 */
export async function read(file, largest) {
  try {
    return { name: file.name, data: toBase64(await file.slice(0, largest + 1).arrayBuffer()) };
  } catch {
    notice(`${file.name}: it could not be read.`);
  }
}
