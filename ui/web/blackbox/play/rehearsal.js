// The rehearsal, in place of the lobby. The relay works out each script from the moves so far.

import { button } from "../../kit/buttons.js";
import { el } from "../../kit/dom.js";
import { Stage } from "../stage.js";
import { DRAWINGS } from "./scenes/all.js";

/**
 * The result ends it.
 * @param {import("../../games.js").Seat} seat @param {HTMLElement} root @param {HTMLElement} lobby
 */
export function rehearse(seat, root, lobby) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  /** @type {object[]} */
  const moves = [];
  let over = false;

  /** @type {any} It has as much of a seat as the scenes of play use. */
  const practice = {
    script: null,
    invite: "practice",
    view: {},
    share() {},
    onSignal: () => () => {},
    /** @param {object} move */
    send(move) {
      moves.push(move);
      play();
    },
  };
  const stage = new Stage(practice, DRAWINGS, { prompted() {}, errand: end });
  const back = button("Back", end, { action: "pause" });
  const header = el("header", {}, el("h1", { class: "caption" }, "Rehearsal"), back);
  const screen = el("div", { class: "blackbox" }, header, ...stage.parts);

  async function play() {
    const script = await seat.ask({ type: "rehearse", moves, seed });
    if (over || !script) return;
    practice.script = script;
    if (!screen.isConnected) root.replaceChildren(screen);
    stage.refresh();
  }

  function end() {
    over = true;
    stage.destroy();
    screen.replaceWith(lobby);
  }

  play();
  return end;
}
