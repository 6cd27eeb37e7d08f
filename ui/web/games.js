// The games that the page can show. A game's folder has an index.js that is a `Screens`.

/** @typedef {import("./shell/seat.js").Seat} Seat */
/**
 * @typedef {object} Mounted
 * @property {() => void} update The view, the script, the seat or the link has changed. It is also
 *   called straight after `mount`.
 * @property {() => void} destroy The seat is gone: stop every timer. The shell empties `root`.
 */
/** @typedef {{mount: (root: HTMLElement, seat: Seat) => Mounted}} Screens */

/** The additions to the protocol that the screens can read (docs/protocol.md). */
export const UNDERSTANDS = ["script", "patch"];

/** The start page has a button for each. The first is the obvious one. */
export const OPENINGS = [
  { title: "Blackbox", game: "blackbox", seat: "mech" },
  { title: "Cylinder Clock", game: "mecha-borg-clock" },
  { title: "Mecha Borg", game: "mecha-borg" },
  { title: "Skirmish", game: "skirmish" },
  { title: "Tactical Breach", game: "breach" },
];

/** @param {string} game */
export function folderOf(game) {
  return game === "blackbox" ? "blackbox" : "table";
}
