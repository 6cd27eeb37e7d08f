// Where one player enters what the other says aloud (BB-23).

import { el, setText } from "../../../kit/dom.js";
import { actRow } from "../../props.js";

/** @param {import("../../props.js").Press} press */
export function callsCard(press) {
  const [caption, acts] = [el("h2", { class: "caption" }), actRow(press, "pairs")];
  const element = el("section", { class: "plate column calls" }, caption, acts);
  /** @param {import("wire/script").Calls} [calls] */
  function draw(calls) {
    element.hidden = !calls;
    setText(caption, calls?.caption ?? "");
    acts.set(calls?.acts);
  }
  return Object.assign(element, { draw });
}
