// An offer that wants a file.

import { facts } from "../kit/device.js";
import { el, notice } from "../kit/dom.js";

/** @param {import("../games.js").Seat} seat @param {import("./view.js").Offer} [offer] */
export function askForFile(seat, offer) {
  const name = offer?.fields?.[0].name;
  if (!name) return;
  const picker = el("input", { type: "file" });
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file.size > facts.largestFile) {
      return notice(`${file.name}: the file is larger than ${facts.largestFile >> 10} KiB.`);
    }
    try {
      const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
      seat.send({ type: "act", offer: offer.id, values: { [name]: text } });
    } catch {
      notice(`${file.name}: the file is not UTF-8 text; save it again as UTF-8.`);
    }
  });
  picker.click();
}
