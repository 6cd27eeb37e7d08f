// The pilot's HUD (BB-14). While it is off, none of it is in the document.

import { announce, el } from "../../../kit/dom.js";
import { format, words } from "../../../kit/facts.js";
import { redrawn } from "../../../kit/list.js";
import { minutes, repairLeft, spokenTime } from "../../prompter.js";
import { tell } from "../../props.js";
import { countdown } from "./countdown.js";
import { diagnostic } from "./diagnostic.js";

/** @import {RepairTimer, Script} from "wire/script" */

export function hud() {
  const [clock, rows] = [countdown("Reactor"), diagnostic(() => {})];
  const repair = el("p", { class: "to-go" });
  const glass = el("section", { class: "hud", "aria-label": "HUD" });
  const element = redrawn(glass, () => [clock, repair, rows]);
  /** @type {RepairTimer | undefined} */
  let timer;
  let announced = false;

  return Object.assign(element, {
    /** @param {Script | null} script */
    draw(script) {
      element.set(Boolean(script?.diagnostic));
      rows.draw(script?.diagnostic ?? []);
      timer = script?.repair;
      announced &&= !element.hidden;
    },
    /** @param {number | null} left */
    tick(left) {
      if (element.hidden || left === null) return;
      if (!announced) announce(format(words.blackbox.HUD_ON, { time: spokenTime(left) }));
      announced = true;
      clock.read(left);
      tell(repair, timer && `Repair ${minutes(repairLeft(timer, left))}`);
    },
  });
}
