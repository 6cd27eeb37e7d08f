// Whether this browser holds any recorded voices. All else about them is in blackbox/voices.

import { button } from "../kit/buttons.js";
import { keysUnder, load, recall, remember } from "../kit/device.js";

/** The names of the tapes, the latest first. */
export function tapes() {
  const held = keysUnder("voices.").filter((key) => recall(key, false));
  return held
    .map((key) => key.replace("voices.", ""))
    .sort()
    .reverse();
}

/** @param {string} tape @param {boolean} held */
export function listTape(tape, held) {
  remember(`voices.${tape}`, held);
}

/** Opens the list of tapes. It is hidden while there are none. */
export function voicesButton() {
  const refresh = () => shelf.set({ hidden: !tapes().length });
  const open = async () => (await load("blackbox/voices")).showShelf(refresh);
  const shelf = button("Voices on this device", open, { detail: "Save them, or delete them" });
  refresh();
  return Object.assign(shelf, { refresh });
}
