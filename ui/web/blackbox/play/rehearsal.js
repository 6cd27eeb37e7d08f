// Practice on the real screens: the rehearsal, and the preview of a scenario.

import { button } from "../../kit/buttons.js";
import { el } from "../../kit/dom.js";
import { sheet } from "../../kit/sheet.js";
import { Stage } from "../stage.js";
import { DRAWINGS } from "./scenes/all.js";

/** @import {Script} from "wire/script" */

/**
 * Replaces the lobby until the result is called. The relay makes each script from the moves so far.
 * @param {import("../../games.js").Seat} seat @param {HTMLElement} root @param {HTMLElement} lobby
 */
export function rehearse(seat, root, lobby) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  /** @type {object[]} */
  const moves = [];
  let over = false;

  const { stage, show } = practiceStage((move) => moves.push(move) && play(), end);
  const back = button("Back", end, { action: "pause" });
  const header = el("header", {}, el("h1", { class: "caption" }, "Rehearsal"), back);
  const screen = el("div", { class: "blackbox" }, header, ...stage.parts);

  async function play() {
    const script = await seat.ask({ type: "rehearse", moves, seed });
    if (over || !script) return;
    if (!screen.isConnected) root.replaceChildren(screen);
    show(script);
  }

  function end() {
    over = true;
    stage.destroy();
    screen.replaceWith(lobby);
  }

  play();
  return end;
}

/** Over the editor. Any move goes on to the next. @param {Script[]} scripts @param {string} title */
export function preview(scripts, title) {
  const next = () => scripts.length && show(scripts.shift());
  const { stage, show } = practiceStage(next, () => dialog.close());
  const dialog = sheet(title, el("div", { class: "blackbox" }, el("div"), ...stage.parts));
  dialog.classList.add("whole-screen", "previewing");
  dialog.addEventListener("close", () => stage.destroy());
  next();
}

/** @param {(move: object) => unknown} send @param {() => void} errand */
function practiceStage(send, errand) {
  /** @type {any} It has as much of a seat as the scenes of play use. */
  const seat = { invite: "practice", view: {}, send, signal() {}, onSignal: () => () => {} };
  const stage = new Stage(seat, DRAWINGS, { prompted() {}, errand });
  /** @param {Script | undefined} script */
  function show(script) {
    seat.script = script;
    stage.refresh();
  }
  return { stage, show };
}
