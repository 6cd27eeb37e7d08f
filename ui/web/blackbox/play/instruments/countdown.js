// The countdown to the blast.

import { el, setText } from "../../../kit/dom.js";
import { words } from "../../../kit/facts.js";
import { LAST_MINUTE, minutes } from "../../prompter.js";
import { ink, tell } from "../../props.js";

export function countdown(title = words.blackbox.COUNTDOWN) {
  const aside = ink(el("span"), "green");
  const caption = el("p", { class: "caption apart" }, ink(el("span", {}, title), "red"), aside);
  const digits = el("p", { class: "digits", role: "timer" });
  const element = el("div", { class: "countdown" }, caption, digits);
  return Object.assign(element, {
    /** With null it holds no time at all, not even out of sight. @param {number | null} left */
    read(left) {
      element.hidden = left === null;
      setText(digits, left === null ? "" : minutes(left).padStart(5, "0"));
      ink(digits, left !== null && left <= LAST_MINUTE ? "red" : "amber");
    },
    note: (text = "") => tell(aside, text),
  });
}
