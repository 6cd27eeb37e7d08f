// The sheet of sound, text size and keys.

import { button } from "./buttons.js";
import { recall, remember } from "./device.js";
import { announce, el, notice } from "./dom.js";
import { words } from "./facts.js";
import { actionsHere, keyOf, nameOf } from "./keys.js";
import { sheet } from "./sheet.js";
import { speaker } from "./speaker.js";

const TEXT_SIZES = [100, 125, 150, 200];
/** The window's event, for a screen that must draw itself again. */
export const SETTING_CHANGED = "setting-changed";

export function applyTextSize() {
  const size = recall("textSize", 100);
  document.documentElement.style.fontSize = TEXT_SIZES.includes(size) ? `${size}%` : "";
}

export function toggleMute() {
  speaker.muted = !speaker.muted;
  notice(speaker.muted ? "Sound off." : "Sound on.");
  const box = document.getElementById("muted");
  if (box instanceof HTMLInputElement) box.checked = speaker.muted;
}

/** @param {import("./buttons.js").ButtonOptions} [options] */
export function soundCheckButton(options) {
  return button("Sound check", async () => notice(await speaker.check()), options);
}

export function openSettings() {
  if (document.getElementById("muted")) return;
  const volume = el("input", { type: "range", max: 100, step: 5, value: speaker.volume });
  volume.addEventListener("input", () => (speaker.volume = volume.valueAsNumber));
  volume.addEventListener("change", () => speaker.play("switch"));
  const muted = el("input", { type: "checkbox", id: "muted", checked: speaker.muted });
  muted.addEventListener("change", () => (speaker.muted = muted.checked));
  sheet(
    "Settings",
    el("label", { class: "setting" }, "Volume", volume),
    el("label", { class: "setting" }, "Mute", muted),
    soundCheckButton(),
    document.body.dataset.keys === "blackbox" ? inPlay() : "",
    el("h3", { class: "caption" }, "Text size"),
    textSizes(),
    keyList(actionsHere()),
  );
}

function inPlay() {
  const overheard =
    "Without headphones, comms hold your microphone while a cue is read. " +
    "On a call of your own, wear them.";
  const speech = [
    toggle("Read cues aloud", "speech"),
    toggle("I wear headphones", "headphones"),
    el("p", { class: "small dim" }, overheard),
  ];
  const byTouch = matchMedia("(pointer: coarse)").matches;
  return el(
    "div",
    {},
    el("h3", { class: "caption" }, "In play"),
    toggle("Prompts", "prompts", true),
    ...(window.speechSynthesis ? speech : []),
    byTouch && "vibrate" in navigator ? toggle("Buzz", "buzz") : "",
    byTouch ? toggle("Panels by swipes", "swipes") : "",
  );
}

/** @type {(label: string, key: string, usually?: boolean) => HTMLElement} */
function toggle(label, key, usually = false) {
  const box = el("input", { type: "checkbox", checked: recall(key, usually) });
  box.addEventListener("change", () => {
    remember(key, box.checked);
    announce(`${label}: ${box.checked ? "on" : "off"}.`);
    dispatchEvent(new Event(SETTING_CHANGED));
  });
  return el("label", { class: "setting" }, label, box);
}

function textSizes() {
  const buttons = TEXT_SIZES.map((size) =>
    button(`${size}%`, () => choose(size), { toggle: true }),
  );
  /** @param {number} chosen */
  function choose(chosen) {
    remember("textSize", chosen);
    applyTextSize();
    dispatchEvent(new Event(SETTING_CHANGED));
    TEXT_SIZES.forEach((size, index) => {
      buttons[index].set({ lit: size === chosen });
    });
  }
  choose(recall("textSize", 100));
  return el("div", { class: "text-sizes" }, ...buttons);
}

/** @param {import("./facts.js").KeyAction[]} all */
function keyList(all) {
  const actions = all.filter(({ id }) => id !== "full_screen"); // That key is the browser's.
  /** @type {string | null} */
  let asking = null;
  const buttons = actions.map(({ id }) => button("", () => show(id)));

  /** @param {string | null} action The one that waits for its new key. */
  function show(action) {
    asking = action;
    actions.forEach(({ id, meaning }, index) => {
      const detail = id === asking ? words.widgets.PRESS_A_KEY : keyOf(id);
      buttons[index].set({ label: meaning, detail, lit: id === asking });
    });
  }

  /** If another action has the new key, the two swap, so that every action keeps a key. */
  function rebind(/** @type {KeyboardEvent} */ event) {
    const key = nameOf(event);
    if (!asking || !key || event.repeat) return;
    event.preventDefault();
    if (key !== "Esc") {
      for (const { id } of actions) if (id !== asking && keyOf(id) === key) bind(id, keyOf(asking));
      bind(asking, key);
    }
    show(null);
  }

  function reset() {
    for (const { id } of actions) bind(id, "");
    show(null);
  }

  show(null);
  return el(
    "div",
    { class: "key-list", onkeydown: rebind, onclick: focusButton },
    el("h3", { class: "caption" }, "Keys"),
    ...buttons,
    button(words.widgets.RESET_KEYS, reset, { bare: true }),
  );
}

/** Safari gives a clicked button no focus, and the next key has to arrive in the list. */
function focusButton(/** @type {MouseEvent} */ event) {
  if (event.target instanceof Element) event.target.closest("button")?.focus();
}

/** With no key, it goes back to its default. @param {string} action @param {string} key */
function bind(action, key) {
  remember(`keys.${action}`, key);
  for (const each of document.querySelectorAll(".button")) {
    /** @type {import("./buttons.js").Button} */ (each).set({});
  }
}
