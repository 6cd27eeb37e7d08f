// A table's pictures, on their way from a file and to the screen. ui/table/pictures.py is its twin.

import { el, notice } from "../kit/dom.js";
import { words } from "../kit/facts.js";
import { pickFile, toBase64 } from "../kit/files.js";

/** @import {Seat} from "../games.js" */
/** @typedef {<E extends HTMLImageElement | SVGImageElement>(image: E, id?: string) => E} Gallery */

/** As docs/map.md gives them. The relay checks the picture, and says what is wrong with it. */
const PIECE_BYTES = 45 * 1024;
const PIECE_PAUSE_MS = 1000 / 15;
/** In pixels. Those pictures are shrunk to this before they are sent. */
export const SCENE_SIDE = 1600;
const PORTRAIT_SIDE = 512;
const QUALITY = 0.85;

/**
 * Gives a function that shows a picture in an image, or with no id empties it. Each picture is
 * fetched once.
 * @param {Seat} seat @returns {Gallery}
 */
export function gallery(seat) {
  /** @type {Map<string, Promise<string>>} */
  const addresses = new Map();
  return (image, id = "") => {
    if (image.dataset.picture === id) return image;
    const source = image instanceof SVGElement ? "href" : "src";
    image.dataset.picture = id;
    image.removeAttribute(source);
    if (id && !addresses.has(id)) addresses.set(id, fetchPicture(seat, id));
    addresses.get(id)?.then((address) => {
      if (!address) addresses.delete(id);
      else if (image.dataset.picture === id) image.setAttribute(source, address);
    });
    return image;
  };
}

/** An address for an image, or nothing after a refusal. @param {Seat} seat @param {string} picture */
async function fetchPicture(seat, picture) {
  let whole = "";
  for (;;) {
    const piece = await seat.request({ type: "fetch_picture", picture, offset: whole.length });
    if (!piece?.data) return "";
    whole += atob(piece.data);
    // A browser tells the kind of picture from its bytes, whatever the address calls it.
    if (whole.length >= piece.size) return `data:image/png;base64,${btoa(whole)}`;
  }
}

/**
 * Gives its id, or nothing after a refusal.
 * @param {Seat} seat @param {Blob} file @returns {Promise<string>}
 */
export async function sendPicture(seat, file) {
  for (let offset = 0; ; offset += PIECE_BYTES) {
    const data = toBase64(await file.slice(offset, offset + PIECE_BYTES).arrayBuffer());
    const taken = await seat.request({ type: "put_picture", size: file.size, offset, data });
    if (!taken || taken.picture) return taken?.picture ?? "";
    if (!offset) notice(words.table.SENDING_PICTURE);
    await new Promise((resolve) => setTimeout(resolve, PIECE_PAUSE_MS));
  }
}

/** @param {(file: File) => unknown} then */
export function askForPicture(then) {
  pickFile(then, "image/png,image/jpeg,image/webp");
}

/** Gives nothing, and says why, if the file is no picture. @param {Blob} file */
export function decode(file) {
  return createImageBitmap(file).catch(() => notice(words.table.NOT_A_PICTURE));
}

/**
 * As a small JPEG, which no longer says where a photograph was taken.
 * @param {Blob} file @param {number} side @returns {Promise<Blob | null>}
 */
export async function shrunk(file, side) {
  const image = await decode(file);
  if (!image) return null;
  const scale = Math.min(side / Math.max(image.width, image.height), 1);
  const [width, height] = [image.width, image.height].map((each) => Math.ceil(each * scale));
  const canvas = el("canvas", { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}

/** @param {Seat} seat @param {string} unit */
export function choosePortrait(seat, unit) {
  askForPicture(async (file) => {
    const small = await shrunk(file, PORTRAIT_SIDE);
    const picture = small && (await sendPicture(seat, small));
    if (picture) seat.send({ type: "set_portrait", unit, picture });
  });
}
