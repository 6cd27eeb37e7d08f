// How the patch bay's parts look: marks, jacks, plugs and cables.

import { ink, midway, point, polar, steel, tint, veil } from "./hardware.js";
import { range } from "./puzzles.js";

/** @typedef {import("./hardware.js").Point} Point */
/** @typedef {import("./hardware.js").Painter} Painter */

const COLOURS = /** @type {const} */ (["amber", "red", "green", "blue", "bone"]);

/** A triangle, a square, a circle, a diamond and a cross, for those who can't tell the colours. */
const MARKS = [
  "M0-.95L1 .75H-1z",
  "M-.75-.75h1.5v1.5h-1.5z",
  "M.85 0A.85.85 0 0 0-.85 0A.85.85 0 0 0 .85 0",
  "M0 1.1L.9 0L0-1.1L-.9 0z",
  "M-.95-.3h1.9v.6h-1.9zM-.3-.95h.6v1.9h-.6z",
].map((outline) => new Path2D(outline));

/** @type {(cable: number, light: number) => string} */
const shade = (cable, light) => tint(ink[COLOURS[cable]], light, ink.black);

/** @type {(painter: Painter, cable: number, size: number, colour: string) => void} */
function paintMark(painter, cable, size, colour) {
  painter.context.fillStyle = colour;
  painter.at(point(0, 0), () => painter.context.fill(MARKS[cable]), size);
}

/** @param {Painter} painter */
export function paintJack(painter) {
  const nut = range(7).map((n) => polar(24, (Math.PI * n) / 3));
  painter.polygon(nut, steel(0.2));
  painter.stroke(ink.black, 1);
  painter.disc(0, 19, steel(0.62), steel(0.2), steel(0.1));
  painter.disc(0, 15, ink.black, steel(0.3));
  painter.disc(0, 12, ink.black);
  painter.disc(0, 3.5, tint(ink.amber, 0.3));
}

/**
 * The window beside a jack, which lights when a socket has the right cable.
 * @type {(painter: Painter, cable: number, power: number) => void}
 */
export function paintWindow(painter, cable, power) {
  const colour = ink[COLOURS[cable]];
  painter.sunken(30, 30, 4, tint(colour, 0.25 * power));
  painter.glow(28, colour, 0.45 * power);
  paintMark(painter, cable, 9, tint(colour, 0.7 + 0.3 * power));
}

/** @type {(painter: Painter, cable: number, state: "fixed" | "free" | "held") => void} */
export function paintPlug(painter, cable, state) {
  if (state === "held") {
    // Wider than a fingertip, which hides the plug itself.
    painter.disc(0, 36, veil(ink[COLOURS[cable]], 0.12));
    painter.ring(36, veil(ink[COLOURS[cable]], 0.55), 1.5);
  }
  painter.disc(1, 15.5, shade(cable, 0.4));
  painter.disc(0, 12.5, shade(cable, 0.92));
  if (state !== "fixed") paintMark(painter, cable, 7, shade(cable, 0.12));
}

/**
 * It leans towards its belly: a parabola across a wide panel, and an S down an upright one.
 * @param {Painter} painter
 * @param {number} cable
 * @param {{start: Point, belly: Point, end: Point}} run
 * @param {boolean} upright
 * @param {number} scale
 */
export function paintCable(painter, cable, { start, belly, end }, upright, scale) {
  const { context } = painter;
  const sway = belly.x - midway(start, end).x;
  for (const [drop, width, light] of [
    [1.5, 11, 0.36],
    [0, 5.5, 0.82],
  ]) {
    const y = belly.y + drop;
    context.beginPath();
    context.moveTo(start.x, start.y + drop);
    if (upright) context.bezierCurveTo(start.x + sway, y, end.x + sway, y, end.x, end.y + drop);
    else context.quadraticCurveTo(belly.x, y, end.x, end.y + drop);
    painter.stroke(shade(cable, light), width * scale);
  }
}
