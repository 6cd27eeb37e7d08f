// The pilot's HUD (BB-14). While it is off, its elements do not exist.

import { announce, el } from "../../../kit/dom.js";
import { format, words } from "../../../kit/facts.js";
import { minutes, repairLeft, spokenTime } from "../../prompter.js";
import { tell } from "../../props.js";
import { countdown } from "./countdown.js";
import { diagnostic } from "./diagnostic.js";

/** @import {RepairTimer, Script} from "../../script.js" */

export function hud() {
  const element = el("section", { class: "hud", "aria-label": "HUD" });
  /** @type {ReturnType<typeof readout> | null} */
  let lit = null;
  /** @type {RepairTimer | undefined} */
  let timer;
  let announced = false;

  return Object.assign(element, {
    /** @param {Script | null} script */
    draw(script) {
      element.hidden = !script?.diagnostic;
      if (!script?.diagnostic) {
        [lit, announced] = [null, false];
        return element.replaceChildren();
      }
      if (!lit) {
        lit = readout();
        element.append(lit.clock, lit.repair, lit.rows);
      }
      lit.rows.draw(script.diagnostic);
      timer = script.repair;
    },
    /** @param {number | null} left */
    tick(left) {
      if (!lit || left === null) return;
      if (!announced) announce(format(words.blackbox.HUD_ON, { time: spokenTime(left) }));
      announced = true;
      lit.clock.read(left);
      tell(lit.repair, timer && `Repair ${minutes(repairLeft(timer, left))}`);
    },
  });
}

function readout() {
  const repair = el("p", { class: "to-go" });
  return { clock: countdown("Reactor"), repair, rows: diagnostic(() => {}) };
}
