// A button, for a finger, a mouse or a screen reader. keyboard.js presses it by its key.

import { el, setText } from "./dom.js";
import { Hold } from "./hold.js";
import { keyOf } from "./keys.js";

/**
 * @typedef {object} ButtonOptions
 * @property {string} [label]
 * @property {string} [name] For a screen reader, where the label alone is not enough.
 * @property {string} [detail] A second, quieter line.
 * @property {string} [action] The id of its key, such as "act" or "blackbox.eject".
 * @property {boolean} [hold] For what cannot be taken back.
 * @property {boolean} [repeatable] Without it, a run of taps is one press.
 * @property {boolean} [lit] The obvious next thing.
 * @property {boolean} [toggle] It is lit while it is on, and a screen reader is told so.
 * @property {boolean} [bare] Words alone.
 * @property {string} [ink] A colour of the palette, by name.
 * @property {boolean} [hidden]
 * @property {boolean} [disabled]
 */
/** @typedef {HTMLButtonElement & {set: (changes: ButtonOptions) => void}} Button */
/** @typedef {{element?: Element, options: ButtonOptions, down: () => void, up: () => void}} Pressable */

/** @type {WeakMap<Element, Pressable>} */
export const pressables = new WeakMap();

/**
 * @param {string} label @param {() => unknown} onPress @param {ButtonOptions} [given]
 * @returns {Button}
 */
export function button(label, onPress, given = {}) {
  const options = { ...given, label };
  const [hint, caption, detail] = [el("kbd"), el("span"), el("small")];
  const element = el("button", { type: "button", class: "button" }, hint, caption, detail);
  const hold = new Hold(element, onPress);
  if (options.repeatable) element.dataset.meaning = label; // Its own presses may relabel it.

  /** @param {ButtonOptions} changes */
  function set(changes) {
    if (changes.hidden || changes.disabled || (changes.label ?? label) !== label) hold.cancel();
    ({ label } = Object.assign(options, changes));
    const key = options.action ? keyOf(options.action) : "";
    const how = options.hold && "Hold it, or press it twice with a screen reader";
    setText(hint, key);
    setText(caption, label);
    setText(detail, options.detail ?? "");
    element.hidden = Boolean(options.hidden ?? element.hidden);
    element.disabled = Boolean(options.disabled ?? element.disabled);
    options.hidden = options.disabled = undefined; // The element's own may be set, too.
    for (const look of /** @type {const} */ (["lit", "bare", "hold", "repeatable"])) {
      element.classList.toggle(look, Boolean(options[look]));
    }
    element.style.setProperty("--ink", `var(--${options.ink ?? "amber"})`);
    describe(element, {
      "aria-label": options.name ?? label,
      "aria-description": [options.detail, how].filter(Boolean).join(". "),
      "aria-keyshortcuts": key,
      "aria-pressed": options.toggle ? `${Boolean(options.lit)}` : "",
    });
  }

  let pointed = false;
  element.addEventListener("pointerdown", (event) => {
    pointed = !fromScreenReader(event);
    if (options.hold && pointed && event.button === 0) hold.begin();
    if (element.hasPointerCapture(event.pointerId)) element.releasePointerCapture(event.pointerId);
  });
  element.addEventListener("pointerup", () => hold.lift());
  element.addEventListener("pointerleave", () => hold.cancel());
  element.addEventListener("pointercancel", () => hold.cancel());
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("click", (event) => {
    const byPointer = pointed && event.detail > 0;
    pointed = false;
    if (!options.hold) onPress();
    else if (!byPointer) hold.confirm(label);
  });

  const down = () => (options.hold ? hold.begin() : onPress());
  pressables.set(element, { element, options, down, up: () => hold.cancel() });
  set({});
  return Object.assign(element, { set });
}

/** @param {Element} element @param {Record<string, string>} attributes */
function describe(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (!value) element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/**
 * VoiceOver and TalkBack send a mouse with no pressure or no size, where there is no mouse. Size
 * alone says nothing: some Android screens report a finger as less than a pixel wide.
 */
function fromScreenReader(/** @type {PointerEvent} */ event) {
  const touchScreen = matchMedia("(hover: none)").matches;
  return event.pointerType === "mouse" && (event.width === 0 || (touchScreen && !event.pressure));
}
