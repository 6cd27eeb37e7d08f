// Paints the picture card: the twin of ui/blackbox/card.py. keepsake/card.py lays it out.

import { el } from "../../kit/dom.js";
import { facts } from "../../kit/facts.js";
import { contextOf, paintShape } from "../moments/painter.js";

/** @import {Card} from "wire/keepsake" */

/** @param {Card} card */
export async function paintCard({ width, height, description, strokes, letterings }) {
  const family = getComputedStyle(document.body).fontFamily;
  // A canvas does not wait for a font, as the page does.
  await document.fonts.load(`bold 1px ${family}`).catch(() => {});
  const canvas = el("canvas", { width, height, role: "img", "aria-label": description });
  const context = contextOf(canvas);
  context.fillStyle = facts.colours.ground;
  context.fillRect(0, 0, width, height);
  context.lineJoin = "round";
  for (const each of strokes) paintShape(context, { ...each, kind: each.width ? "line" : "fill" });
  for (const { text, x, y, size, ink, align, room, bold } of letterings) {
    context.font = `${bold ? "bold " : ""}${size}px ${family}`;
    context.fillStyle = facts.colours[ink];
    context.fillText(text, x - Math.min(context.measureText(text).width, room) * align, y, room);
  }
  return canvas;
}

/** @param {Card} card @returns {Promise<Blob>} */
export async function cardFile(card) {
  const canvas = await paintCard(card);
  return new Promise((done) => canvas.toBlob((blob) => blob && done(blob), "image/png"));
}
