// Buttons, and the keys that press them: a key presses whichever visible button has its action.

import { facts, recall, remember } from "./device.js";
import { el, notice, overlay, setText } from "./dom.js";
import { words } from "./facts.js";
import { Typing } from "./typing.js";

const HOLD_MS = 900;
const DOUBLE_TAP_MS = 400;
const DOUBLE_PRESS_MS = 500;
const CONFIRM_MS = 6000;

/**
 * @typedef {object} ButtonOptions
 * @property {string} [label]
 * @property {string} [name] For a screen reader, where the label alone is not enough.
 * @property {string} [detail] A second, quieter line.
 * @property {string} [action] The id of its key, such as "act" or "blackbox.eject".
 * @property {boolean} [hold] For what cannot be taken back.
 * @property {boolean} [repeatable] Without it, a double tap is one press.
 * @property {boolean} [lit] The obvious next thing.
 * @property {boolean} [bare] Words alone.
 * @property {string} [ink] A colour of the palette, by name.
 * @property {boolean} [hidden]
 * @property {boolean} [disabled]
 */
/** @typedef {HTMLButtonElement & {set: (changes: ButtonOptions) => void}} Button */
/** @typedef {{options: ButtonOptions, down: () => void, up: () => void}} Pressable */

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
  const hold = holding(element, onPress);

  /** @param {ButtonOptions} changes */
  function set(changes) {
    // A hold that was begun for one thing must never finish as another.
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
    });
  }

  let pointed = false;
  element.addEventListener("pointerdown", (event) => {
    pointed = !fromScreenReader(event);
    if (options.hold && pointed && event.button === 0) hold.begin();
    if (element.hasPointerCapture(event.pointerId)) element.releasePointerCapture(event.pointerId);
  });
  element.addEventListener("pointerup", (event) => {
    if (hold.cancel()) notice("Hold it down until it fills.");
    tapped = event.pointerType === "touch";
  });
  for (const end of ["pointerleave", "pointercancel"]) element.addEventListener(end, hold.cancel);
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("click", (event) => {
    const byPointer = pointed && event.detail > 0;
    pointed = false;
    if (options.hold) return byPointer || hold.confirm(label);
    if (byPointer && hold.justFinished()) return; // It has become a plain button under the finger.
    if (byPointer && !options.repeatable) {
      if (tapped) ignoreSecondTap();
      else if (event.detail > 1) return;
    }
    onPress();
  });

  const down = () => (options.hold ? hold.begin() : onPress());
  pressables.set(element, { options, down, up: hold.cancel });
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

let tapped = false;

/** The second tap would land on whatever the first put there. kit.css lets it fall through. */
function ignoreSecondTap() {
  document.body.classList.add("just-tapped");
  setTimeout(() => document.body.classList.remove("just-tapped"), DOUBLE_TAP_MS);
}

/** VoiceOver's pointer has no size, and TalkBack's is a mouse with no pressure on a touch screen. */
function fromScreenReader(/** @type {PointerEvent} */ event) {
  const mouse = event.pointerType === "mouse" && matchMedia("(hover: none)").matches;
  return event.width < 1 || (mouse && event.pressure === 0);
}

/** @param {HTMLButtonElement} element @param {() => unknown} onHeld */
function holding(element, onHeld) {
  let timer = 0;
  let finished = false;
  let askedAt = Number.NEGATIVE_INFINITY;
  element.addEventListener("pointerdown", () => (finished = false), { capture: true });
  const cancel = () => {
    const was = timer !== 0;
    clearTimeout(timer);
    timer = 0;
    element.classList.remove("held");
    return was;
  };
  return {
    cancel,
    justFinished: () => finished,
    begin() {
      cancel();
      element.style.setProperty("--hold", `${HOLD_MS}ms`);
      element.classList.add("held");
      timer = setTimeout(() => {
        cancel();
        finished = true;
        if (usable(element) && !document.hidden) onHeld();
      }, HOLD_MS);
    },
    /** A screen reader cannot hold, so it presses twice. @param {string} label */
    confirm(label) {
      const since = performance.now() - askedAt;
      if (since < DOUBLE_TAP_MS) return;
      askedAt = since < CONFIRM_MS ? Number.NEGATIVE_INFINITY : performance.now();
      if (since < CONFIRM_MS) onHeld();
      else notice(`${label}: press again to confirm.`);
    },
  };
}

/** @param {Element} element */
function usable(element) {
  return element.getClientRects().length > 0 && !element.matches(":disabled, [inert], [inert] *");
}

const actions = new Map(Object.values(facts.keys).flatMap((all) => all.map((a) => [a.id, a])));

/** The key that does an action, as the window spells it: "Space", "Esc", "T". */
export function keyOf(/** @type {string} */ action) {
  return recall(`keys.${action}`, "") || (actions.get(action)?.default ?? "");
}

/** With no key, it goes back to its default. @param {string} action @param {string} key */
export function bind(action, key) {
  remember(`keys.${action}`, key);
  for (const each of document.querySelectorAll(".button")) /** @type {Button} */ (each).set({});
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
const hotkeys = new WeakMap();

/**
 * A key with no button. It works while its owner is on screen; the body's work under a sheet too.
 * @param {HTMLElement} owner @param {string} action @param {() => unknown} onPress
 */
export function hotkey(owner, action, onPress) {
  hotkeys.set(owner, (hotkeys.get(owner) ?? new Map()).set(action, onPress));
  owner.toggleAttribute("data-hotkeys", true);
}

const TEXT = "textarea, select, input:not([type=range], [type=checkbox])";
const FIGURES = "[inputmode=numeric], [data-figures]";

/** Whether that key stops the game on this screen. @param {string} name */
function isUrgent(name) {
  const mine = [...facts.keys.common, ...(facts.keys[document.body.dataset.keys ?? ""] ?? [])];
  return mine.some(({ id, urgent }) => urgent && keyOf(id) === name);
}

/**
 * A button with that key, a hotkey, or the button with the focus.
 * @param {KeyboardEvent} event @returns {Pressable | undefined}
 */
function targetOf(event) {
  const name = nameOf(event);
  const focus = event.target instanceof Element ? event.target : document.body;
  // A box for a number takes the focus unasked, so it leaves alone the keys that it cannot need.
  const figures = focus instanceof HTMLInputElement && focus.matches(FIGURES);
  const spared = figures && (isUrgent(name) || (name === keyOf("act") && !focus.value));
  if (focus.matches(TEXT) && !spared && !/^(Esc|F\d+)$/.test(name)) return;
  if (name === "Space" && focus.matches("input, summary") && !spared) return;

  const layer = overlay.parentElement ?? document.body;
  for (const each of name ? layer.querySelectorAll(".button") : []) {
    const action = pressables.get(each)?.options.action;
    if (action && keyOf(action) === name && usable(each)) return pressables.get(each);
  }
  for (const owner of name ? [...layer.querySelectorAll("[data-hotkeys]"), document.body] : []) {
    for (const [action, down] of hotkeys.get(owner) ?? []) {
      if (keyOf(action) === name && usable(owner)) return { options: { action }, down, up() {} };
    }
  }
  return event.key === "Enter" || name === "Space" ? pressables.get(focus) : undefined;
}

/** @type {Record<string, number>} */
const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** From a button, an arrow moves to its neighbour. @param {KeyboardEvent} event */
function followArrow(event) {
  const step = event.defaultPrevented || event.altKey || event.metaKey ? 0 : ARROWS[event.key];
  if (!step || !(event.target instanceof HTMLButtonElement)) return;
  const layer = overlay.parentElement ?? document.body;
  const buttons = [...layer.querySelectorAll("button")].filter(usable);
  buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
  event.preventDefault();
}

let last = { code: "", at: 0, up() {} };

const typing = new Typing();
/** @type {EventTarget | null} */
let struck = null;

/** @param {KeyboardEvent} event @param {Pressable | undefined} target */
function isTyping(event, target) {
  const { key = "", timeStamp: at } = event;
  const name = nameOf(event);
  if (event.target instanceof Element && event.target.matches(TEXT)) return false;
  const already = typing.goingOn(at);
  if (key.length === 1 && name) typing.hear(/^\d$/.test(name) ? name : key, at, Boolean(target));
  else if (key !== "Enter") return false;
  // Nobody who is typing holds a key, and nobody may be kept from stopping the game.
  const spared = target?.options.hold || actions.get(target?.options.action ?? "")?.urgent;
  if (spared || !typing.goingOn(at)) return false;
  // One wrong key is not worth a word.
  if ((already || target) && !overlay.querySelector(".notice:not([hidden])"))
    notice(words.widgets.TYPING);
  return true;
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented) return;
  const target = targetOf(event);
  // A key that is still down from the last question types nothing into the next.
  const stale = event.target !== struck && (event.key?.length === 1 || event.key === "Enter");
  if (target || (event.repeat && stale)) event.preventDefault();
  if (event.repeat) return;
  struck = event.target;
  if (isTyping(event, target) || !target) return;
  document.body.classList.add("has-keys");
  const again = event.code === last.code && event.timeStamp - last.at < DOUBLE_PRESS_MS;
  if (again && !target.options.repeatable && !target.options.hold) return;
  last.up();
  last = { code: event.code, at: event.timeStamp, up: target.up };
  target.down();
});
addEventListener("keyup", (event) => event.code === last.code && last.up());
addEventListener("keydown", followArrow);
addEventListener("blur", () => last.up());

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
