// A way out of the scene, for those who want one, and what each did not know at the time.

import { announce, el, field, notice, setText } from "../../../kit/dom.js";
import { whenChanged } from "../../../kit/list.js";
import { paragraphs, tell } from "../../props.js";

/**
 * @param {import("../../props.js").Props} props @param {import("../recorder.js").Recorder} recorder
 * @returns {import("../../props.js").Drawing}
 */
export function debrief({ seat }, recorder) {
  const [title, questions] = [el("h2", { class: "title" }), paragraphs("")];
  const line = keptLine(seat);
  const element = el("div", { class: "debrief page" }, title, questions, line);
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
    handIn: line.handIn,
    draw(script, scene) {
      if (script.kept_line) line.draw(script.kept_line);
      setText(title, scene.title ?? "");
      questions.set(scene.words);
      read((scene.words ?? []).join(" "));
    },
  };
}

/** @param {import("../../../games.js").Seat} seat */
function keptLine(seat) {
  const input = field("", () => input.blur(), { dir: "auto", enterkeyhint: "done" });
  const [label, theirs] = [el("h3", { class: "caption" }), el("p", { dir: "auto" })];
  input.addEventListener("change", handIn);
  /** @type {string | undefined} */
  let sent;

  function handIn() {
    const [{ longest, too_long }, text] = [seat.script.kept_line, input.value.trim()];
    const fits = [...text].length <= longest;
    if (!fits) notice(too_long);
    else if (text !== sent) {
      sent = text;
      seat.insist({ type: "keep_line", text });
    }
    return fits;
  }

  return Object.assign(el("div", { class: "column" }, label, input, theirs), {
    handIn,
    /** @param {import("wire/script").KeptLine} line */
    draw(line) {
      if (sent === undefined) input.value = sent = line.written;
      Object.assign(input, { placeholder: line.hint }).setAttribute("aria-label", line.label);
      setText(label, line.label);
      tell(theirs, line.theirs);
    },
  });
}
