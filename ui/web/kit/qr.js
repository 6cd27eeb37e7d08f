// A link as a picture for a camera. It is made here, since a seat link must never go to a server.

import { el, svg } from "./dom.js";
import { qrModules } from "./qr-modules.js";

const QUIET_ZONE = 4;

/** @param {string} text @param {string} label */
export function qrCode(text, label) {
  const rows = qrModules(text);
  if (!rows) return el("p", { class: "small dim" }, "This link is too long for a QR code.");
  const side = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
  );
  const box = { class: "qr", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label };
  return svg("svg", box, svg("path", { d: squares.join("") }));
}
