import { aftermath } from "./aftermath.js";
import { cockpit } from "./cockpit.js";
import { mechConsole } from "./console.js";
import { pause } from "./pause.js";
import { comingTo, reboot } from "./waking.js";

/** @type {import("../../props.js").Drawings} */
export const DRAWINGS = {
  reboot,
  coming_to: comingTo,
  console: mechConsole,
  cockpit,
  pause,
  parting: aftermath,
  ending: aftermath, // The same drawing, so that last words can be typed across zero.
};
