// The dark scenes: the parting, zero, the ending and what lies beyond it.

import { announce, el } from "../../../kit/dom.js";
import { list, whenChanged } from "../../../kit/list.js";
import { actRow, paragraphs, tell } from "../../props.js";
import { countdown } from "../instruments/countdown.js";
import { hud } from "../instruments/hud.js";
import { lastWordsBox } from "../instruments/last-words.js";

/** @import {Act, Letter} from "wire/script" */

/** @param {import("../../props.js").Props} props @returns {import("../../props.js").Drawing} */
export function aftermath(props) {
  const [glass, clock, words] = [hud(), countdown(), paragraphs("lead")];
  const [title, credit] = [el("p", { class: "dim" }), el("p", { class: "small dim" })];
  const [extras, lastWords] = [actRow(props.press, "pairs"), lastWordsBox(props.seat)];
  const shelf = list(el("div", { class: "column" }), letter);
  const read = whenChanged(announce);
  const plate = el("div", { class: "slot" });
  const page = el(
    "div",
    { class: "page" },
    clock,
    shelf,
    title,
    words,
    plate,
    extras,
    lastWords,
    credit,
  );
  const element = el("div", { class: "aftermath" }, glass, page);
  let ownClock = false;
  return {
    element,
    slots: { plate },
    draw(script, scene) {
      ownClock = Boolean(scene.clock);
      element.classList.toggle("parting", scene.kind === "parting");
      glass.draw(ownClock ? null : script);
      words.set(scene.words);
      read((scene.words ?? []).join(" "));
      tell(title, scene.title);
      tell(credit, scene.credit);
      extras.set(scene.extras?.map(labelled));
      lastWords.draw(scene.writing ? script.last_words : undefined, !scene.hushed);
      shelf.set(scene.reading ? script.last_words?.letters : []);
    },
    tick(left) {
      clock.read(ownClock ? left : null);
      glass.tick(left);
    },
    canvas: () => [element],
    keyboard: lastWords.keyboard,
    handIn: lastWords.seal,
  };
}

/** The window replays a recording, but a page can only save it. @param {Act} act */
function labelled(act) {
  return act.label === "The recording" ? { ...act, label: "Save the recording" } : act;
}

/** It is read out as it appears. @param {Letter} letter */
function letter({ caption, text }) {
  announce(`${caption}: ${text}`);
  const from = el("h2", { class: "caption" }, caption);
  return el("section", { class: "plate column letter" }, from, el("p", { dir: "auto" }, text));
}
