// The screens before a seat: a few words above, and the next thing to do under the thumb.

import { button } from "../kit/buttons.js";
import { facts, recall, remember } from "../kit/device.js";
import { announce, el, field } from "../kit/dom.js";
import { openSettings } from "../kit/settings.js";
import { copyButton } from "../kit/sharing.js";
import { closeSheets, sheet } from "../kit/sheet.js";

/** @typedef {import("../kit/dom.js").Child} Child */

/** The door is the same for every code, so that it tells a stranger nothing. */
const OTHER_GAMES = "Tables of Mecha Borg, Skirmish and Tactical Breach open here too.";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** Replaces the whole screen. @param {HTMLElement} screen */
export function show(screen) {
  closeSheets();
  document.title = "Blackbox";
  main.replaceChildren(screen);
  main.focus(); // Or a screen reader would be left on a button that has gone.
}

/** @param {Child[]} words @param {Child[]} controls */
export function showDoor(words, ...controls) {
  const above = el("div", { class: "door-words" }, el("h1", {}, "Blackbox"), ...words);
  show(el("div", { class: "door" }, above, ...controls));
}

export function premise() {
  return [
    el("p", {}, "A wrecked mech and its pilot have ten minutes before the reactor fails."),
    el(
      "p",
      { class: "dim" },
      "Stay on your call. Find somewhere dark and cramped: a cupboard, a parked car.",
    ),
  ];
}

export function smallPrint() {
  const warnings = `It touches on ${facts.contentWarnings}. Either of you can pause at any moment.`;
  return el(
    "div",
    { class: "small-print" },
    ...[warnings, facts.credit, OTHER_GAMES].map((text) => el("p", {}, text)),
  );
}

/** A place for a sentence on what went wrong, and what to do. @param {string} [text] */
export function complaint(text = "") {
  const element = el("p", { class: "complaint" });
  /** @param {string} text */
  function say(text) {
    element.textContent = text;
    if (!text) return;
    announce(text);
    requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
  }
  say(text);
  return Object.assign(element, { say });
}

/** @param {() => unknown} onEnter */
export function nameField(onEnter) {
  const input = field("Your name (optional)", onEnter, { value: recall("name", "") });
  input.addEventListener("input", () => remember("name", input.value));
  return input;
}

/** The quiet last line. @param {Child[]} buttons */
export function footer(...buttons) {
  const settings = button("Settings", openSettings, { bare: true });
  return el("div", { class: "row door-footer" }, ...buttons, settings);
}

/** @param {string} link */
function desktopSteps(link) {
  return [
    el("p", {}, "Open the Blackbox program on your computer, choose Join, and paste this link."),
    el("p", { class: "link plate" }, link),
    copyButton("Copy the link", () => link, { lit: true }),
  ];
}

/** @param {string} link */
export function desktopButton(link) {
  const open = () => sheet("The desktop program", ...desktopSteps(link));
  return button("Open it in the desktop program", open, { bare: true });
}
