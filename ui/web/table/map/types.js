// A map as the view holds it (blackbox/engine/table/map.py), and the names of its squares.

/** @typedef {{x: number, y: number, name: string}} Square */
/**
 * @typedef {object} Token
 * @property {string} id
 * @property {string} name
 * @property {string} mark
 * @property {string} square
 * @property {"ally" | "foe" | "neutral"} side
 * @property {"ready" | "out"} [state]
 * @property {boolean} [hidden]
 * @property {string} [note]
 * @property {number} [health]
 */
/** @typedef {{note: string, squares: string[], risky?: boolean}} Band */
/**
 * @typedef {object} Aim
 * @property {string} offer
 * @property {string} unit
 * @property {string} verb
 * @property {string} hint
 * @property {Band[]} [reach]
 * @property {boolean} [drag]
 * @property {boolean} [area]
 * @property {string[]} [near]
 */
/**
 * @typedef {object} GameMap
 * @property {string[]} ground
 * @property {string} hint
 * @property {{ground: string, label: string, meaning: string}[]} brushes
 * @property {Token[]} tokens
 * @property {Aim[]} aims
 * @property {string} [picture]
 */
/** @typedef {{text: string, squares?: string[], units?: string[], barred?: boolean}} Surveyed */

export const [PLACE, PAINT, LAY_PICTURE] = ["map.place", "map.paint", "map.picture"];
export const [LIGHT, HEAVY] = ["+", "#"];

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** A to Z, then AA. @param {number} x */
export function columnName(x) {
  return LETTERS.charAt(Math.floor(x / 26) - 1) + LETTERS.charAt(x % 26);
}

/** @param {number} x @param {number} y @returns {Square} */
export function square(x, y) {
  return { x, y, name: `${columnName(x)}${y + 1}` };
}

/** @param {string} name */
export function named(name) {
  const letters = name.replace(/\d+$/, "");
  const column = [...letters].reduce((sum, each) => sum * 26 + LETTERS.indexOf(each) + 1, 0);
  return square(column - 1, Number(name.slice(letters.length)) - 1);
}

/** The squares of a straight pen stroke, without its start. @param {Square} a @param {Square} b */
export function stroke(a, b) {
  const length = Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y));
  return Array.from({ length }, (_, step) => {
    const share = (step + 1) / length;
    return square(Math.round(a.x + (b.x - a.x) * share), Math.round(a.y + (b.y - a.y) * share));
  });
}
