// The screens before a seat: a few words above, and the next thing to do under the thumb.

import { linkOf, readCodeAlone, readInvites } from "../client/invite.js";
import { button } from "../kit/buttons.js";
import { recall, remember } from "../kit/device.js";
import { announce, el, field } from "../kit/dom.js";
import { format, words } from "../kit/facts.js";
import { openSettings } from "../kit/settings.js";
import { closeSheets } from "../kit/sheet.js";
import { voicesButton } from "./voices.js";

/** @typedef {import("../kit/dom.js").Child} Child */

const NO_CODE =
  "A code is the eight letters and digits at the end of an invite, such as 7K3M-Q9XD.";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** Replaces the whole screen. @param {HTMLElement} screen */
export function show(screen) {
  closeSheets();
  document.title = "Blackbox";
  main.replaceChildren(screen);
  main.focus(); // Or a screen reader would be left on a button that has gone.
}

/** @param {string} title @param {Child[]} above @param {Child[]} controls */
export function showForm(title, above, ...controls) {
  const heading = el("h1", { class: title.includes(" ") && "long" }, title);
  show(
    el(
      "div",
      { class: "door" },
      el("div", { class: "door-words" }, heading, ...above),
      ...controls,
    ),
  );
}

/** @param {import("wire/protocol").Poster} poster */
export function smallPrint({ warnings, credit }) {
  return el(
    "div",
    { class: "small-print" },
    warnings && el("p", {}, format(words.seats.WARNINGS, { warnings })),
    el("p", {}, credit),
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
  const input = field(words.seats.YOUR_NAME, onEnter, { value: recall("name", "") });
  input.addEventListener("input", () => remember("name", input.value));
  return input;
}

/** The quiet last line. @param {Child[]} buttons */
export function footer(...buttons) {
  const settings = button("Settings", openSettings, { bare: true });
  return el("div", { class: "row door-footer" }, ...buttons, voicesButton(), settings);
}

/**
 * Where a code is typed or put right, or a whole invite is pasted.
 * @param {import("../client/invite.js").Invite} typed @param {ReturnType<typeof complaint>} said
 */
export function codeField({ relay, code }, said) {
  const input = field("Code, or a whole invite", join, {
    autocapitalize: "characters",
    value: code,
  });
  const choices = el("div", { class: "column" });

  function join() {
    const alone = readCodeAlone(input.value);
    const { invites, problem = "" } = alone
      ? { invites: [{ relay, code: alone }] }
      : readInvites(input.value);
    choices.replaceChildren();
    if (invites.length === 1) return location.assign(linkOf(invites[0]));
    if (problem === "not_an_invite") return said.say(NO_CODE);
    said.say(problem ? words.seats.INVITE_PROBLEMS[problem] : words.seats.WHICH_INVITE);
    for (const each of invites.slice(-5)) {
      const label = `${each.code} at ${new URL(each.relay).host}`;
      choices.append(button(label, () => location.assign(linkOf(each))));
    }
  }

  return [el("div", { class: "row" }, input, button("Join", join)), choices];
}
