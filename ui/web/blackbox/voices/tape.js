// A tape: the two voices of one game. It is the twin of blackbox/games/blackbox/tape.py.

/** @import {Clip, Piece} from "wire/keepsake" */

const VERSION = 1;

/** @param {string} tape @param {Piece[]} pieces */
export function asFile(tape, pieces) {
  const heading = { format: "blackbox-voices", version: VERSION, tape };
  return [heading, ...pieces].map((each) => JSON.stringify(each)).join("\n");
}

/** @param {Piece[]} pieces @param {number[]} runs When each began, and then the end. */
export function clipsOf(pieces, runs) {
  const latestFirst = stretchesOf(pieces).sort((a, b) => b.run - a.run || b.after_ms - a.after_ms);
  /** @type {Clip[]} */
  const found = [];
  /** @type {Record<string, number>} */
  const takenFrom = {};
  for (const { seat, run, after_ms, length_ms, sound } of latestFirst) {
    const at = runs[run] + after_ms;
    const begins = Math.max(at, runs[run]);
    const ends = Math.min(at + length_ms, runs[run + 1], takenFrom[seat] ?? Infinity);
    if (begins < ends) {
      found.unshift({ seat, at, begins, ends, sound });
      takenFrom[seat] = begins;
    }
  }
  return found;
}

/** Each as one long piece, as far as its first gap. @param {Piece[]} pieces */
function stretchesOf(pieces) {
  /** @type {Map<string, Piece[]>} */
  const byStretch = new Map();
  for (const piece of [...pieces].sort((a, b) => a.number - b.number)) {
    const unbroken = byStretch.get(piece.stretch) ?? [];
    if (piece.number === unbroken.length) byStretch.set(piece.stretch, [...unbroken, piece]);
  }
  return [...byStretch.values()].map((unbroken) => {
    const sound = btoa(unbroken.map((each) => atob(each.sound)).join(""));
    return { ...unbroken[unbroken.length - 1], sound };
  });
}
