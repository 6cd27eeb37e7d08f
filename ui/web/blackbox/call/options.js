// The sheet for choosing a microphone, and setting the other's volume.

import { button } from "../../kit/buttons.js";
import { el } from "../../kit/dom.js";
import { sheet } from "../../kit/sheet.js";
import { microphones, prefer } from "./microphone.js";

/** @param {import("./index.js").Call} call */
export async function openOptions(call) {
  const { earpiece } = call;
  const inUse = call.microphone?.track.getSettings().deviceId;
  const choices = (await microphones()).map(({ deviceId, label }, n) =>
    el("option", { value: deviceId, selected: deviceId === inUse }, label || `Microphone ${n + 1}`),
  );
  const microphone = el("select", { class: "field" }, ...choices);
  microphone.addEventListener("change", () => {
    prefer(microphone.value);
    if (call.end.microphone !== "closed") call.changeMicrophone();
  });
  const volume = el("input", { type: "range", max: 100, step: 5, value: earpiece.volume });
  volume.addEventListener("input", () => (earpiece.volume = volume.valueAsNumber));
  const dialog = sheet(
    "Comms",
    el("label", { class: "column" }, "Microphone", microphone),
    el("label", { class: "setting" }, "Their volume", volume),
    button("Close comms, and use our own call", () => {
      call.press("decline");
      dialog.close();
    }),
  );
}
