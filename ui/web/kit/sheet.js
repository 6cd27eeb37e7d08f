// A sheet: a dialog that lies over the screen.

import { button } from "./buttons.js";
import { el, overlay } from "./dom.js";

/**
 * Opens a sheet over the screen. Esc and its own button close it, and so does its `close()`.
 * @param {string} title @param {import("./dom.js").Child[]} children
 */
export function sheet(title, ...children) {
  const close = button("Close", () => dialog.close(), { action: "pause", bare: true });
  const head = el("div", { class: "sheet-head" }, el("h2", { class: "caption" }, title), close);
  const body = el("div", { class: "sheet-body", tabindex: 0 }, ...children);
  const dialog = el("dialog", { class: "sheet", "aria-label": title }, head, body, overlay);
  dialog.addEventListener("close", () => {
    dialog.remove();
    ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(overlay);
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** For when the game needs the screen. */
export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
