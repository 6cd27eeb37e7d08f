// Asking the player for a file, and handing them one.

import { button } from "./buttons.js";
import { el, notice, overlay } from "./dom.js";
import { sheet } from "./sheet.js";

const KEEP_ADDRESS_MS = 60_000;

/** @type {HTMLInputElement | undefined} */
let picker;

/**
 * Call it from a press. A phone greys out a kind of file that it does not know, so give `accept`
 * only for pictures.
 * @param {(file: File) => unknown} then @param {string} [accept]
 */
export function pickFile(then, accept) {
  const input = el("input", { type: "file", hidden: true, accept });
  input.addEventListener("change", () => input.files?.[0] && then(input.files[0]));
  // An iPhone forgets an input that is not in the document, even while its picker is open.
  picker?.remove();
  picker = overlay.appendChild(input);
  input.click();
}

/**
 * Hands a file to a phone's share sheet, or else downloads it, and tells the player which.
 * @param {string} name @param {string | Blob} content
 * @param {{type?: string, note?: string}} [options] `note` is a sentence more about the file.
 */
export async function saveFile(name, content, { type = "application/json", note = "" } = {}) {
  const files = [new File([content], name, { type })];
  // A desktop's share sheet has no way to save.
  const shares = matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files });
  if (!shares) return download(files[0], note);
  async function share() {
    try {
      await navigator.share({ files });
      notice(`Shared ${name}. ${note}`);
    } catch (error) {
      // Closing the sheet aborts it. Android refuses some kinds of file only now.
      if (/** @type {Error} */ (error).name !== "AbortError") download(files[0], note);
    }
  }
  if (navigator.userActivation?.isActive !== false) return share();
  // It took a while to fetch, and a share sheet opens only soon after a tap.
  function shareAndClose() {
    ready.close();
    share();
  }
  const ready = sheet(`${name} is ready`, button("Save or share it", shareAndClose, { lit: true }));
}

/**
 * A chat program's own browser can drop a download without a word, so this never says "Saved".
 * @param {File} file @param {string} note
 */
function download(file, note) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
  const otherwise = "If it is not there, move your seat to your usual browser.";
  notice(`Look for ${file.name} in your downloads. ${otherwise} ${note}`);
}

/** @param {ArrayBuffer | Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (each) => each.charCodeAt(0));
}
