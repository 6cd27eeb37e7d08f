// The mech's cards: the repair's timer, roll and verdict, and what time still allows.

import { el, setText } from "../../../kit/dom.js";
import { whenChanged } from "../../../kit/list.js";
import { minutes, repairLeft } from "../../prompter.js";
import { ink } from "../../props.js";

/** @import {Prospect, RepairCard, RepairTimer} from "wire/script" */

export function repairCard() {
  const [caption, note] = [el("h2", { class: "caption" }), el("p", { class: "small dim" })];
  const [name, figure, bars] = [el("span"), el("b"), el("div", { class: "bars" })];
  const title = el("p", { class: "apart" }, name, figure);
  const element = el("section", { class: "plate column repair" }, caption, title, bars, note);
  /** @type {RepairTimer | undefined} */
  let timer;

  function gauge(text = "", share = 0) {
    setText(figure, text);
    bars.style.setProperty("--share", `${share * 100}%`);
  }

  return Object.assign(element, {
    /** @param {RepairCard} card @param {RepairTimer} [running] */
    draw(card, running) {
      timer = running;
      setText(caption, card.caption);
      setText(name, card.title);
      setText(note, card.note);
      ink(element, card.tone);
      element.classList.toggle("lit", Boolean(card.lit));
      gauge(card.figure, card.share);
    },
    /** @param {number} left */
    tick(left) {
      if (!timer) return;
      const toGo = repairLeft(timer, left);
      gauge(minutes(toGo), 1 - toGo / timer.whole_ms);
    },
  });
}

/** What time still allows (BB-12). */
export function outlook() {
  const element = el("div", { class: "outlook small" });
  /** @type {[Prospect, HTMLElement][]} */
  let readings = [];
  return Object.assign(element, {
    draw: whenChanged((/** @type {Prospect[]} */ prospects) => {
      readings = prospects.map((each) => [each, el("span")]);
      const rows = readings.map(([{ name }, reading]) => [el("span", {}, name), reading]);
      element.replaceChildren(...rows.map((row) => el("p", { class: "apart dim" }, ...row)));
    }),
    /** @param {number} left */
    tick(left) {
      for (const [{ needs_ms, open, shut }, reading] of readings) {
        setText(reading, left >= needs_ms ? `${open} ${minutes(left - needs_ms)}` : shut);
        ink(reading, left >= needs_ms ? "bone" : "red");
      }
    },
  });
}
