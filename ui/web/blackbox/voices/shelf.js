// The list of the voices that this browser holds.

import { button } from "../../kit/buttons.js";
import { el, notice } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { saveFile } from "../../kit/files.js";
import { sheet } from "../../kit/sheet.js";
import { tapes } from "../../shell/voices.js";
import { offerPodcast, saveKeepsake } from "./saving.js";
import { erase, keepsakeOf, piecesOf } from "./store.js";
import { asFile } from "./tape.js";

const SAVE_THEM =
  "A browser may clear these without warning, and Safari does after a week. Save any that you want.";
const NO_KEEPSAKE = "Its game has not ended on this page, so there is no keepsake here yet.";
const FOR_THE_WINDOW = "In the desktop program, add it with Recordings, Open a file.";

/** @param {() => void} [changed] Called when one has been deleted. */
export async function showShelf(changed) {
  const cards = await Promise.all(tapes().map((tape) => card(tape, changed)));
  sheet("Voices on this device", el("p", {}, SAVE_THEM), ...cards);
}

/** @param {string} tape @param {() => void} [changed] */
async function card(tape, changed) {
  const keepsake = await keepsakeOf(tape);
  const played = new Date(tape.replace(/(....)(..)(..)-(..)(..)(..)/, "$1-$2-$3T$4:$5:$6Z"));
  const date = played.toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
  async function saveTape() {
    const file = asFile(tape, await piecesOf(tape));
    saveFile(`blackbox-${tape}.voices`, file, {
      type: "application/x-ndjson",
      note: FOR_THE_WINDOW,
    });
  }
  async function remove() {
    await erase(tape);
    element.remove();
    notice(`The voices of ${date} are deleted from this device.`);
    changed?.();
  }
  const element = el(
    "section",
    { class: "plate column" },
    el("h3", {}, date),
    keepsake
      ? button("Save with its keepsake", () => saveKeepsake(keepsake), { lit: true })
      : el("p", { class: "small dim" }, NO_KEEPSAKE),
    keepsake && button(words.seats.PODCAST, () => offerPodcast(keepsake)),
    button("Save the voices alone", saveTape),
    button("Delete", remove, { hold: true, ink: "red" }),
  );
  return element;
}
