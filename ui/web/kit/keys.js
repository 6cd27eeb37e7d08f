// Which key does which action, and what keys are called. ui/desktop/keys.py is its twin.

import { recall } from "./device.js";
import { facts } from "./facts.js";

export const actions = new Map(
  Object.values(facts.keys).flatMap((all) => all.map((a) => [a.id, a])),
);

/** The key that does an action, as the window spells it: "Space", "Esc", "T". */
export function keyOf(/** @type {string} */ action) {
  return recall(`keys.${action}`, "") || (actions.get(action)?.default ?? "");
}

/** The key as `keyOf` spells it; nothing for a chord, or a key that moves the focus. */
export function nameOf(/** @type {KeyboardEvent} */ event) {
  const { key = "", code = "" } = event; // Autofill sends neither.
  if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return "";
  if (/^([a-z\d]|F\d+)$/i.test(key)) return key.toUpperCase();
  // A letter of another script, or a French keyboard's unshifted digit, is named by its place.
  // So is the Q of a Greek or Hebrew one, which types a sign.
  const [, kind, place] = /^(Key|Digit)(.)$/.exec(code) ?? [];
  const foreign = key.length === 1 && (key > "\u024f" || (place === "Q" && !/\p{L}/u.test(key)));
  if (kind === "Digit" ? !event.shiftKey : kind && foreign) return place;
  return { " ": "Space", Escape: "Esc" }[key] ?? (key.length === 1 ? key : "");
}

/** @type {WeakMap<Element, Map<string, () => unknown>>} */
export const hotkeys = new WeakMap();

/**
 * A key with no button. It works while its owner is on screen; the body's work under a sheet too.
 * @param {HTMLElement} owner @param {string} action @param {() => unknown} onPress
 */
export function hotkey(owner, action, onPress) {
  hotkeys.set(owner, (hotkeys.get(owner) ?? new Map()).set(action, onPress));
  owner.toggleAttribute("data-hotkeys", true);
}

/** The actions of the game that is being played, which the shell notes on the body. */
export function actionsHere() {
  return [...facts.keys.common, ...(facts.keys[document.body.dataset.keys ?? ""] ?? [])];
}
