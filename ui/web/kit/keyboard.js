// A key presses whichever visible button has its action. ui/window/keyboard.py is its twin.

import { pressables } from "./buttons.js";
import { controls, notice, overlay, usable } from "./dom.js";
import { words } from "./facts.js";
import { actions, actionsHere, hotkeys, keyOf, nameOf } from "./keys.js";
import { allowsKey } from "./presses.js";
import { Typing } from "./typing.js";

/** @import {Pressable} from "./buttons.js" */

const DOUBLE_PRESS_MS = 500;
const TEXT = "textarea, select, input:not([type=range], [type=checkbox])";
const FIGURES = "[inputmode=numeric], [inputmode=decimal], [data-figures]";
/** @type {Record<string, number>} */
const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const typing = new Typing();
let last = { code: "", at: 0, up() {} };
/** @type {EventTarget | null} What had the focus when the last key went down. */
let struck = null;
/** @type {Element | null | undefined} The button that a pointer last went down on. */
let clicked = null;

/** Whether that key stops the game on this screen. @param {string} name */
function isUrgent(name) {
  return actionsHere().some(({ id, urgent }) => urgent && keyOf(id) === name);
}

/** What a key presses, if it is not for the box that has the focus. @param {KeyboardEvent} event */
function targetOf(event) {
  const name = nameOf(event);
  const focus = event.target instanceof Element ? event.target : document.body;
  // A box for a number takes the focus unasked, so it leaves alone the keys that it cannot need.
  const figures = focus instanceof HTMLInputElement && focus.matches(FIGURES);
  const spared = figures && (isUrgent(name) || (name === keyOf("act") && !focus.value));
  if (focus.matches(TEXT) && !spared && !/^(Esc|F\d+)$/.test(name)) return;
  if (name === "Space" && focus.matches("input, summary") && !spared) return;

  const presses = focus instanceof HTMLButtonElement && (event.key === "Enter" || name === "Space");
  const focused = presses ? pressableOf(focus) : undefined;
  // A click leaves the focus behind it unseen, so then Space still does what the cue line says.
  return focused && focus !== clicked ? focused : (withKey(name) ?? focused);
}

/** @param {HTMLButtonElement} element @returns {Pressable} */
function pressableOf(element) {
  return pressables.get(element) ?? { element, options: {}, down: () => element.click(), up() {} };
}

/** The button or the hotkey that has that key. @param {string} name @returns {Pressable | undefined} */
function withKey(name) {
  if (!name) return;
  for (const each of controls()) {
    const action = pressables.get(each)?.options.action;
    if (action && keyOf(action) === name) return pressables.get(each);
  }
  const layer = overlay.parentElement ?? document.body;
  for (const owner of [...layer.querySelectorAll("[data-hotkeys]"), document.body]) {
    for (const [action, down] of hotkeys.get(owner) ?? []) {
      if (keyOf(action) === name && usable(owner)) return { options: { action }, down, up() {} };
    }
  }
}

/** @param {Pressable | undefined} target */
function stopsTheGame(target) {
  return actions.get(target?.options.action ?? "")?.urgent;
}

/** @param {KeyboardEvent} event @param {Pressable | undefined} target */
function isTyping(event, target) {
  const { key = "", timeStamp: at } = event;
  const name = nameOf(event);
  if (event.target instanceof Element && event.target.matches(TEXT)) return false;
  const already = typing.goingOn(at);
  if (key.length === 1 && name) typing.hear(/^\d$/.test(name) ? name : key, at, Boolean(target));
  else if (key !== "Enter") return false;
  // Nobody who is typing holds a key, and nobody may be kept from stopping the game.
  if (target?.options.hold || stopsTheGame(target) || !typing.goingOn(at)) return false;
  // One wrong key is not worth a word.
  if (already || target) notice(words.widgets.TYPING, () => typing.goingOn(performance.now()));
  return true;
}

/** @param {KeyboardEvent} event */
function press(event) {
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
  const { element } = target;
  if (element && !stopsTheGame(target) && !allowsKey(element, event.timeStamp)) return;
  last.up();
  last = { code: event.code, at: event.timeStamp, up: target.up };
  target.down();
}

/** From a button, an arrow moves to its neighbour. @param {KeyboardEvent} event */
function followArrow(event) {
  const step = event.defaultPrevented || event.altKey || event.metaKey ? 0 : ARROWS[event.key];
  if (!step || !(event.target instanceof HTMLButtonElement)) return;
  const buttons = controls().filter((each) => each instanceof HTMLButtonElement);
  buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
  event.preventDefault();
}

addEventListener("keydown", press);
addEventListener("keydown", followArrow);
addEventListener("keyup", (event) => event.code === last.code && last.up());
addEventListener("blur", () => last.up());
addEventListener("pointerdown", ({ target }) => {
  clicked = target instanceof Element ? target.closest("button") : null;
});
addEventListener("keydown", ({ key }) => {
  if (key === "Tab" || key in ARROWS) clicked = null;
});
