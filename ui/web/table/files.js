// An offer that wants a file.

import { notice } from "../kit/dom.js";
import { facts, format, words } from "../kit/facts.js";
import { pickFile } from "../kit/files.js";

/** @param {import("../games.js").Seat} seat @param {import("wire/table").Offer} [offer] */
export function askForFile(seat, offer) {
  const [content, name] = offer?.fields ?? [];
  if (!offer || !content) return;
  pickFile(async (file) => {
    const refuse = (/** @type {string} */ cause) => notice(`${file.name}: ${cause}.`);
    if (file.size > facts.largestFile) {
      return refuse(format(words.table.TOO_LARGE, { kib: facts.largestFile >> 10 }));
    }
    try {
      const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
      const values = { [content.name]: text, ...(name && { [name.name]: file.name }) };
      seat.send({ type: "act", offer: offer.id, values });
    } catch {
      refuse(words.table.NOT_UTF_8);
    }
  });
}
