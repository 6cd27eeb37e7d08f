// A way out of the scene, for those who want one, and what each did not know at the time.

import { announce, el, setText } from "../../../kit/dom.js";
import { whenChanged } from "../../../kit/list.js";
import { paragraphs } from "../../props.js";

/**
 * @param {import("../../props.js").Props} props @param {import("../recorder.js").Recorder} recorder
 * @returns {import("../../props.js").Drawing}
 */
export function debrief({ seat }, recorder) {
  const [title, questions] = [el("h2", { class: "title" }), paragraphs("")];
  const element = el("div", { class: "debrief page" }, title, questions);
  const read = whenChanged(announce);
  recorder.open(seat.view.games.at(-1).number).then((kept) => {
    for (const { caption, lines } of kept?.keepsake.hindsight ?? []) {
      const list = el("ul", { class: "small" }, ...lines.map((line) => el("li", {}, line)));
      element.append(
        el("section", { class: "column" }, el("h3", { class: "caption" }, caption), list),
      );
    }
  });
  return {
    element,
    draw(_, scene) {
      setText(title, scene.title ?? "");
      questions.set(scene.words);
      read((scene.words ?? []).join(" "));
    },
  };
}
