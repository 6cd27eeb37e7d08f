// A map's squares and their names, as in blackbox/engine/table/map.py.

/** @typedef {{x: number, y: number, name: string}} Square */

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
