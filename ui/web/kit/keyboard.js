// A key presses whichever visible button has its action. ui/window/keyboard.py is its twin.

import { pressables } from "./buttons.js";
import { notice, overlay, usable } from "./dom.js";
import { words } from "./facts.js";
import { actions, actionsHere, hotkeys, keyOf, nameOf } from "./keys.js";
import { Typing } from "./typing.js";

/** @import {Pressable} from "./buttons.js" */

const DOUBLE_PRESS_MS = 500;

const TEXT = "textarea, select, input:not([type=range], [type=checkbox])";
const FIGURES = "[inputmode=numeric], [data-figures]";

/** Whether that key stops the game on this screen. @param {string} name */
function isUrgent(name) {
  return actionsHere().some(({ id, urgent }) => urgent && keyOf(id) === name);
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
