// What the pilot's hands do during a repair, and what the mech's camera and monitor make of it.
// Each element fills the box that it is put in.

import { Breakers } from "./breakers.js";
import { Cables } from "./cables.js";
import { Dials } from "./dials.js";
import { RepairPanel } from "./panel.js";
import { Trace } from "./trace.js";

export { makeFeed } from "./feed.js";
export { pulseOf } from "./pulse.js";

const PANELS = { cables: Cables, dials: Dials, breakers: Breakers };

/** @typedef {keyof typeof PANELS} Kind */

/** @param {import("./panel.js").Options & {kind: Kind}} options */
export function makePanel(options) {
  return new RepairPanel(options, PANELS[options.kind]);
}

/** @param {{onBeat?: () => void}} [options] */
export function makeTrace({ onBeat = () => {} } = {}) {
  return new Trace(onBeat);
}
