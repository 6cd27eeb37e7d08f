// What the pilot's hands do during a repair, and what the mech's camera and monitor make of it.
// Each element fills the box that it is put in.

import { Breakers } from "./breakers.js";
import { Cables } from "./cables.js";
import { Dials } from "./dials.js";
import { RepairPanel } from "./panel.js";

export { makeFeed } from "./feed.js";
export { pulseOf } from "./pulse.js";
export { Trace } from "./trace.js";

const PANELS = { cables: Cables, dials: Dials, breakers: Breakers };

/** @param {import("./panel.js").Options & {kind: keyof typeof PANELS}} options */
export function makePanel(options) {
  return new RepairPanel(options, PANELS[options.kind]);
}
