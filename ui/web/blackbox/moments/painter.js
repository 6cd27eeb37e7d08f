// Paints shapes, and the frames of films: the twin of painter.py. film.py says what the fields mean.

import { ink, veil } from "../colours.js";

/** @import {Film, Shape} from "wire/film" */

export const SIDE = 200;
const [GLOW_PIXELS, GLOW_STOPS] = [256, 8];

/** @type {(track: Film["fade"], now: number) => number} */
export function value(track, now) {
  if (typeof track === "number") return track;
  const next = track.findIndex(([ms]) => now < ms);
  if (next <= 0) return track[next ? track.length - 1 : 0][1];
  const [[start, before], [end, after]] = [track[next - 1], track[next]];
  return before + ((after - before) * (now - start)) / (end - start);
}

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {(canvas: HTMLCanvasElement, shape: Shape, now: number) => void} */
export function paintFrame(canvas, shape, now) {
  const [context, { width, height }] = [contextOf(canvas), canvas];
  const unit = Math.min(width, height) / SIDE;
  context.save();
  context.fillRect(0, 0, width, height);
  context.setTransform(unit, 0, 0, unit, width / 2, height / 2);
  context.lineCap = context.lineJoin = "round";
  paintShape(context, shape, now);
  context.restore();
}

/** @type {(context: CanvasRenderingContext2D, shape: Shape, now?: number, unit?: number) => void} */
export function paintShape(context, shape, now = 0, unit = context.getTransform().a) {
  const [light, zoom] = [value(shape.light ?? 1, now), value(shape.zoom ?? 1, now)];
  if (light <= 0 || zoom <= 0) return;
  const { kind, points = [], parts = [] } = shape;
  const colour = colourOf(shape.ink ?? "black");
  context.save();
  context.globalAlpha *= light;
  context.translate(value(shape.x ?? 0, now), value(shape.y ?? 0, now));
  context.rotate((value(shape.turn ?? 0, now) * Math.PI) / 180);
  context.scale(zoom, zoom * value(shape.tall ?? 1, now));
  if (kind === "glow") {
    context.drawImage(glows.get(colour) ?? makeGlow(colour), -1, -1, 2, 2);
  } else if (kind === "fill") {
    trace(context, points, 1);
    context.fillStyle = colour;
    context.fill("evenodd");
  } else if (kind === "block") {
    paintBlock(context, shape);
  } else if (kind === "line") {
    trace(context, points, value(shape.drawn ?? 1, now));
    context.resetTransform(); // The path keeps its place, and the pen its width.
    context.strokeStyle = colour;
    context.lineWidth = (shape.width ?? 0) * unit;
    context.stroke();
  }
  for (const part of parts) paintShape(context, part, now, unit);
  context.restore();
}

/** @param {string} given A colour's name in the palette, or #rrggbb. */
const colourOf = (given) => ink[given] ?? given;

/** @type {(context: CanvasRenderingContext2D, shape: Shape) => void} */
function paintBlock(context, { size: [width, height] = [0, 0], corner = 0, shades = [] }) {
  context.beginPath();
  context.roundRect(-width / 2, -height / 2, width, height, Math.max(corner, 0));
  if (shades.length > 1) {
    context.fillStyle = context.createLinearGradient(0, -height / 2, 0, height / 2);
    for (const [n, shade] of shades.entries()) {
      context.fillStyle.addColorStop(n / (shades.length - 1), colourOf(shade));
    }
  } else context.fillStyle = colourOf(shades[0]);
  context.fill();
}

/** @type {(context: CanvasRenderingContext2D, points: [number, number][], drawn: number) => void} */
function trace(context, points, drawn) {
  context.beginPath();
  if (drawn <= 0) return;
  const pen = drawn * (points.length - 1);
  const passed = Math.floor(pen);
  for (const [x, y] of points.slice(0, passed + 1)) context.lineTo(x, y);
  if (drawn >= 1) return;
  const [[x, y], [toX, toY]] = points.slice(passed);
  context.lineTo(x + (toX - x) * (pen - passed), y + (toY - y) * (pen - passed));
}

/** @type {Map<string, HTMLCanvasElement>} */
const glows = new Map();

/** @param {string} colour */
function makeGlow(colour) {
  const glow = Object.assign(document.createElement("canvas"), {
    width: GLOW_PIXELS,
    height: GLOW_PIXELS,
  });
  const [context, radius] = [contextOf(glow), GLOW_PIXELS / 2];
  const light = context.createRadialGradient(radius, radius, 0, radius, radius, radius);
  for (let n = 0; n <= GLOW_STOPS; n++) {
    light.addColorStop(n / GLOW_STOPS, veil(colour, (1 - n / GLOW_STOPS) ** 2));
  }
  context.fillStyle = light;
  context.fillRect(0, 0, GLOW_PIXELS, GLOW_PIXELS);
  glows.set(colour, glow);
  return glow;
}
