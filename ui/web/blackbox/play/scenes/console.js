// The mech's console.

import { el } from "../../../kit/dom.js";
import { callsCard } from "../instruments/calls-card.js";
import { countdown } from "../instruments/countdown.js";
import { diagnostic } from "../instruments/diagnostic.js";
import { pilotCard } from "../instruments/pilot-card.js";
import { outlook, repairCard } from "../instruments/repair-card.js";
import { rollEntry } from "../instruments/roll-entry.js";

/** @param {import("../../props.js").Props} props @returns {import("../../props.js").Drawing} */
export function mechConsole(props) {
  const [clock, repair, prospects] = [countdown(), repairCard(), outlook()];
  const [rows, pilot] = [diagnostic(props.press), pilotCard(props.seat)];
  const [calls, roll] = [callsCard(props.press), rollEntry(props, "They rolled")];
  const gauges = el("div", { class: "gauges" }, clock, roll, repair, calls, prospects, pilot);
  const element = el("div", { class: "console column" }, gauges, rows);
  return {
    element,
    slots: { face: pilot.face },
    draw(script) {
      if (!script.console) return;
      clock.note(script.console.aside);
      repair.draw(script.console.repair, script.repair);
      prospects.draw(script.console.prospects);
      rows.draw(script.diagnostic ?? []);
      const { senses } = script.console;
      pilot.draw(senses);
      element.classList.toggle("sensing", Boolean(senses.camera || senses.trace));
      calls.draw(script.calls);
      roll.want(script.roll_prompt);
    },
    tick(left) {
      clock.read(left);
      repair.tick(left ?? 0);
      prospects.tick(left ?? 0);
      pilot.tick();
    },
    // The gauges have a box of their own only when the list is beside them.
    canvas: () => (gauges.offsetWidth ? [...rows.querySelectorAll("ul")] : [element]),
    keyboard: roll.keyboard,
    amend: roll.amend,
    destroy: pilot.destroy,
  };
}
