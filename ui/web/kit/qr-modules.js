// The squares of a QR code, after ISO/IEC 18004: byte mode, error correction level L.

/** For each version from 1: how many blocks, and how many check bytes in each. */
const BLOCKS = [1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4];
const CHECK_BYTES = [7, 10, 15, 20, 26, 18, 20, 24, 30, 18, 20, 24, 26];
const LEVEL_L = 0b01;
/** The chequerboard. Any mask is valid, and choosing among them gains little for a link. */
const MASK = 0;

/** @typedef {(number | null)[][]} Grid Dark is 1, and null is room for data. */

/** Rows of 1 for dark and 0 for light, or null if the text is too long. @param {string} text */
export function qrModules(text) {
  const bytes = [...new TextEncoder().encode(text)];
  for (let version = 1; version <= BLOCKS.length; version++) {
    const grid = fixedPatterns(version);
    const [blocks, checks] = [BLOCKS[version - 1], CHECK_BYTES[version - 1]];
    const room = (grid.flat().filter((square) => square === null).length >> 3) - blocks * checks;
    const data = dataBytes(bytes, version, room);
    if (data) return fill(grid, withChecks(data, blocks, checks));
  }
  return null;
}

/** A value's bits, the highest first. @param {number} value @param {number} count */
function bitsOf(value, count) {
  return Array.from({ length: count }, (_, index) => (value >> (count - 1 - index)) & 1);
}

/** @param {number[]} bytes @param {number} version @param {number} room */
function dataBytes(bytes, version, room) {
  const header = [...bitsOf(0b0100, 4), ...bitsOf(bytes.length, version < 10 ? 8 : 16)];
  const bits = [...header, ...bytes.flatMap((byte) => bitsOf(byte, 8)), ...bitsOf(0, 4)].join("");
  const data = (bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2));
  if (data.length > room) return null;
  return [...data, ...Array.from({ length: room - data.length }, (_, n) => (n % 2 ? 0x11 : 0xec))];
}

/** Cuts the data into blocks, the longer ones last, and deals them out with their check bytes. */
function withChecks(/** @type {number[]} */ data, /** @type {number} */ count, checks = 0) {
  const rest = [...data];
  const blocks = Array.from({ length: count }, (_, n) => rest.splice(0, rest.length / (count - n)));
  /** @param {number[][]} piles */
  const deal = (piles) =>
    piles[count - 1].flatMap((_, index) => piles.flatMap((pile) => pile[index] ?? []));
  return [...deal(blocks), ...deal(blocks.map((block) => reedSolomon(block, checks)))];
}

/** @param {number[]} block @param {number} count */
function reedSolomon(block, count) {
  let generator = [1];
  for (let root = 1; generator.length <= count; root = times(root, 2)) {
    const shifted = [0, ...generator.map((term) => times(term, root))];
    generator = shifted.map((term, index) => term ^ (generator[index] ?? 0));
  }
  let remainder = generator.slice(1).fill(0);
  for (const byte of block) {
    const [factor, ...rest] = [byte ^ remainder[0], ...remainder.slice(1), 0];
    remainder = rest.map((term, index) => term ^ times(generator[index + 1], factor));
  }
  return remainder;
}

/** Multiplies in the field of 256 elements. @param {number} a @param {number} b */
function times(a, b) {
  return bitsOf(b, 8).reduce((sum, bit) => (sum << 1) ^ ((sum >> 7) * 0x11d) ^ (bit * a), 0);
}

/** A value followed by its BCH check bits. @param {number} value @param {number} polynomial */
function withBch(value, polynomial) {
  const degree = 31 - Math.clz32(polynomial);
  let rest = value;
  for (let n = 0; n < degree; n++) rest = (rest << 1) ^ ((rest >> (degree - 1)) * polynomial);
  return (value << degree) | rest;
}

/** @param {number} version @returns {Grid} */
function fixedPatterns(version) {
  const size = 17 + 4 * version;
  const last = size - 1;
  /** @type {Grid} */
  const grid = Array.from({ length: size }, () => Array(size).fill(null));

  /** Squares within squares. @param {number} x @param {number} y @param {number[]} shades */
  function rings(x, y, shades) {
    grid.forEach((row, atY) => {
      for (const atX of row.keys()) {
        row[atX] = shades[Math.max(Math.abs(atX - x), Math.abs(atY - y))] ?? row[atX];
      }
    });
  }

  const finder = [1, 1, 0, 1, 0];
  rings(3, 3, finder);
  rings(last - 3, 3, finder);
  rings(3, last - 3, finder);
  const centres = version < 2 ? [] : version < 7 ? [last - 6] : [6, last / 2, last - 6];
  for (const x of centres) for (const y of centres) if (grid[y][x] === null) rings(x, y, [1, 0, 1]);
  for (let n = 8; n < last - 7; n++) grid[6][n] = grid[n][6] = (n + 1) % 2;

  const format = bitsOf(withBch((LEVEL_L << 3) | MASK, 0x537) ^ 0x5412, 15);
  const nearCorner = [0, 1, 2, 3, 4, 5, 7, 8];
  format.forEach((bit, n) => {
    if (n < 8) grid[8][nearCorner[n]] = bit;
    else grid[nearCorner[14 - n]][8] = bit;
    if (n < 7) grid[last - n][8] = bit;
    else grid[8][last - 14 + n] = bit;
  });
  grid[last - 7][8] = 1;

  const versionBits = version < 7 ? [] : bitsOf(withBch(version, 0x1f25), 18).reverse();
  versionBits.forEach((bit, n) => {
    const [near, far] = [Math.floor(n / 3), last - 10 + (n % 3)];
    grid[near][far] = grid[far][near] = bit;
  });
  return grid;
}

/** Up and down in columns two wide, from the right. @param {Grid} grid @param {number[]} bytes */
function fill(grid, bytes) {
  const bits = bytes.flatMap((byte) => bitsOf(byte, 8));
  const columns = [...grid.keys()].filter((x) => x !== 6).reverse();
  const rows = [...grid.keys()];
  while (columns.length > 0) {
    const pair = columns.splice(0, 2);
    for (const y of rows.reverse()) {
      for (const x of pair) grid[y][x] ??= (bits.shift() ?? 0) ^ ((x + y + 1) % 2);
    }
  }
  return grid;
}
