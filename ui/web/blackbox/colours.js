// The palette, for what is painted on a canvas.

import { facts } from "../kit/facts.js";

/** Each as #rrggbb. */
export const ink = facts.colours;

/** @param {number} byte */
const hex = (byte) => Math.round(byte).toString(16).padStart(2, "0");

/** That share of a colour, mixed into the ground. */
export function tint(/** @type {string} */ colour, share = 1, ground = ink.ground) {
  const channels = [1, 3, 5].map((n) => {
    const [from, to] = [ground, colour].map((each) => Number.parseInt(each.slice(n, n + 2), 16));
    return hex(from + (to - from) * share);
  });
  return `#${channels.join("")}`;
}

/** @type {(colour: string, opacity: number) => string} */
export const veil = (colour, opacity) => colour + hex(255 * opacity);
