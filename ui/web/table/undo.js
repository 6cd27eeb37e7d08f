// The Undo button, which names what it would take back.

import { button } from "../kit/buttons.js";

/** @param {import("../games.js").Seat} seat */
export function undoButton(seat) {
  /** @type {import("./view.js").Command | undefined} */
  let command;
  const undo = () => command && seat.send(command);
  const element = button("Undo", undo, { action: "table_undo", bare: true });
  element.classList.add("undo");

  /** @param {import("./hand.js").Hand} hand */
  function draw({ view, script }) {
    command = script.undo?.command;
    element.set({ detail: script.undo?.detail ?? "", hidden: !view.gm, disabled: !command });
    element.dataset.meaning = `undo ${command?.step}`;
  }
  return Object.assign(element, { draw });
}
