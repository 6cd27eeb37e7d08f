// The choice of scenario, over the lobby.

import { button } from "../kit/buttons.js";
import { el, notice } from "../kit/dom.js";
import { words } from "../kit/facts.js";
import { pickFile } from "../kit/files.js";
import { sheet } from "../kit/sheet.js";

/** @param {import("./props.js").Props} props @param {import("./script.js").Picker} picker */
export function chooseScenario({ seat, press }, picker) {
  const choices = picker.choices.map(({ act, length, pitch }) => {
    function choose() {
      if (!act.lit) press(act); // Choosing it again would have both say again that they are ready.
      dialog.close();
    }
    return button(`${act.label} · ${length}`, choose, { detail: pitch, lit: act.lit });
  });

  /** @param {File} file */
  async function load(file) {
    const data = await inBase64(file.slice(0, picker.largest_file + 1)).catch(() => null);
    if (data === null) return notice(`${file.name}: it could not be read.`);
    if (!(await seat.send({ type: "load_scenario", name: file.name, data }))) return;
    dialog.close();
    notice(`${file.name} is on the table.`);
  }

  const own = button(words.blackbox.LOAD_A_FILE, () => pickFile(load));
  const note = el("p", { class: "small dim" }, picker.note);
  const dialog = sheet("Scenarios", ...choices, own, note);
}

/** @param {Blob} blob */
async function inBase64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
