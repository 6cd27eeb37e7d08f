// The sheet for choosing a microphone, and setting the other's volume.

import { button } from "../../kit/buttons.js";
import { remember } from "../../kit/device.js";
import { el } from "../../kit/dom.js";
import { sheet } from "../../kit/sheet.js";

/** @param {import("./index.js").Call} call */
export async function openOptions(call) {
  const inUse = call.microphone?.track.getSettings().deviceId;
  const devices = await navigator.mediaDevices.enumerateDevices();
  const microphones = devices.filter(({ kind }) => kind === "audioinput");
  const choices = microphones.map(({ deviceId, label }, n) =>
    el("option", { value: deviceId, selected: deviceId === inUse }, label || `Microphone ${n + 1}`),
  );
  const microphone = el("select", { class: "field" }, ...choices);
  microphone.addEventListener("change", () => {
    remember("microphone", microphone.value);
    if (call.end.microphone !== "closed") call.changeMicrophone();
  });
  const volume = el("input", { type: "range", max: 100, step: 5, value: call.earpiece.volume });
  volume.addEventListener("input", () => (call.earpiece.volume = volume.valueAsNumber));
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
