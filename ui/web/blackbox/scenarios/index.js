// The choice of scenario, over the lobby: those that come with the program, and the player's own.

import { button } from "../../kit/buttons.js";
import { el, field, notice } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { pickFile } from "../../kit/files.js";
import { closeSheets, sheet } from "../../kit/sheet.js";
import { openEditor } from "./editor.js";
import * as shelf from "./shelf.js";

/** @import {Props} from "../props.js" */
/** @import {Shelved} from "wire/editor" */
/** @import {Picker} from "wire/script" */

/** @param {Props} props @param {boolean} [toWrite] Goes straight on to the editor. */
export function chooseScenario({ seat, press }, toWrite = false) {
  /** @type {Picker | undefined} */
  const picker = seat.script.lobby?.picker;
  if (!picker) return; // The game began while this was being fetched.

  const choices = picker.choices.map(({ act, length, pitch }) => {
    function choose() {
      if (!act.lit) press(act); // Choosing it again would have both say again that they are ready.
      closeSheets();
    }
    return button(`${act.label} · ${length}`, choose, { detail: pitch, lit: act.lit });
  });

  /** @param {shelf.SentFile} file */
  async function play(file) {
    const done = await seat.send({ type: "load_scenario", ...file });
    if (done) closeSheets();
    return done;
  }

  const load = async (/** @type {File} */ picked) => {
    const file = await shelf.read(picked, picker.largest_file);
    if (!file || !(await play(file))) return;
    notice(`${file.name} is on the table.`);
    const shelved = await seat.ask({ type: "shelve", file });
    if (shelved) shelf.put(shelved);
  };

  /** @param {[string, Shelved]} entry */
  function ownCard([id, shelved]) {
    const file = shelf.asSent(shelved);
    const title = field(words.blackbox.NEW_TITLE, rename, { value: shelved.title, hidden: true });
    /** @param {Shelved} [changed] */
    function change(changed) {
      shelf.rewrite(id, changed);
      listOwn();
    }
    async function rename() {
      if (title.hidden) {
        title.hidden = false;
        return title.select();
      }
      const renamed = await seat.ask({ type: "shelve", file, title: title.value });
      if (renamed) change(renamed);
    }
    const tools = el(
      "div",
      { class: "row" },
      button(words.blackbox.RENAME, rename, { bare: true }),
      button(words.blackbox.SAVE, () => shelf.save(shelved), { bare: true }),
      button(words.blackbox.DELETE, () => change(), {
        bare: true,
        hold: true,
        ink: "red",
        detail: "hold",
      }),
    );
    const label = `${shelved.title} · ${shelved.length}`;
    const choose = button(label, () => play(file), { detail: shelved.pitch });
    return el("div", { class: "column", role: "group", "aria-label": label }, choose, title, tools);
  }

  const own = el("div", { class: "column" });
  function listOwn() {
    const cards = Object.entries(shelf.contents()).map(ownCard);
    const headings = [words.blackbox.YOUR_OWN, words.blackbox.SHIPPED];
    const [above, below] = headings.map((text) => el("h3", { class: "caption" }, text));
    own.replaceChildren(above, ...cards, below);
    own.hidden = cards.length === 0;
  }
  listOwn();

  const edit = () => openEditor(seat, picker, play, listOwn);
  const more = el(
    "div",
    { class: "row" },
    button(words.blackbox.LOAD_A_FILE, () => pickFile(load)),
    picker.editor && button(words.blackbox.MAKE_YOUR_OWN, edit),
  );
  sheet("Scenarios", own, ...choices, more, el("p", { class: "small dim" }, picker.note));
  if (toWrite) edit();
}
