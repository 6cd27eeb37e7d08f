// The scenario editor. The draft is kept in this browser, and the relay does the reading of it.

import { button } from "../../kit/buttons.js";
import { load, recall, remember } from "../../kit/device.js";
import { el, notice } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { pickFile } from "../../kit/files.js";
import { sheet } from "../../kit/sheet.js";
import { complaint } from "../../shell/form.js";
import { drawSheet } from "./sheets.js";
import * as shelf from "./shelf.js";

/** @import {Sheet, Shelved} from "wire/editor" */

const CHECK_AFTER_MS = 400;
const HELD = { hold: true, detail: "hold" };
const DRAFT = "scenario-draft";

/**
 * @param {import("../../games.js").Seat} seat @param {import("wire/script").Picker} picker
 * @param {(file: shelf.SentFile) => unknown} play @param {() => void} closed
 */
export async function openEditor(seat, picker, play, closed) {
  /** @type {any} */
  let draft;
  /** @type {Sheet[]} */
  let sheets = [];
  let checking = 0;
  const [tabs, form] = [el("div", { class: "row" }), el("div", { class: "column" })];
  const [figures, said] = [el("div", { class: "plate chances" }), complaint()];

  /** False if the relay refused. @param {object} from */
  async function open(from, tab = 0, shelvedAs = "") {
    const opened = await seat.ask({ type: "open_draft", ...from });
    if (!opened) return false;
    ({ draft, sheets } = opened);
    draft.shelved_as ||= shelvedAs;
    turnTo(tab);
    changed();
    return true;
  }

  /** @param {number} number */
  function turnTo(number) {
    const names = [...sheets.map(({ name }) => name), words.blackbox.START_AFRESH];
    if (!tabs.childElementCount)
      tabs.append(...names.map((name, n) => button(name, () => turnTo(n))));
    for (const [n, tab] of [...tabs.children].entries()) tab.classList.toggle("lit", n === number);
    const add = () => open({ draft, add_subsystem: true }, number);
    const parts = sheets[number] ? drawSheet(sheets[number], draft, changed, add) : starts();
    form.replaceChildren(...parts);
  }

  function starts() {
    /** @param {File} picked */
    async function fromFile(picked) {
      const file = await shelf.read(picked, picker.largest_file);
      if (file) open({ file });
    }
    return [
      el("p", { class: "small dim" }, words.blackbox.REPLACES_THE_FORM),
      ...Object.entries(shelf.contents()).map(([id, own]) =>
        button(own.title, () => open({ file: shelf.asSent(own) }, 0, id), HELD),
      ),
      ...picker.choices.map(({ act }) =>
        button(act.label, () => open({ shipped: act.send?.id }), HELD),
      ),
      button(words.blackbox.A_FILE, () => pickFile(fromFile)),
    ];
  }

  function changed() {
    remember(DRAFT, draft);
    clearTimeout(checking);
    checking = setTimeout(check, CHECK_AFTER_MS);
  }

  /** @returns {Promise<Shelved | undefined>} Nothing while something is amiss. */
  async function check() {
    const checked = await seat.ask({ type: "check_draft", draft });
    if (!checked) return;
    if (checked.complaint !== said.textContent) said.say(checked.complaint);
    if (checked.shelved) figures.replaceChildren(...checked.figures.map(figure));
    figures.classList.toggle("stale", !checked.shelved);
    return checked.shelved ?? undefined;
  }

  /** Puts it in the list, and then uses it. @param {(shelved: Shelved) => unknown} use */
  async function shelve(use) {
    const shelved = await check();
    if (!shelved) return;
    use(shelved); // First, so that word of a full browser is not covered.
    draft.shelved_as = shelf.put(shelved, draft.shelved_as);
    remember(DRAFT, draft);
  }

  /** @param {string} whose */
  async function preview(whose) {
    if (!(await check())) return;
    const answer = await seat.ask({ type: "preview_draft", draft, seat: whose });
    if (answer)
      (await load("blackbox/play")).preview(answer.scripts, words.blackbox.PREVIEWS[whose]);
  }

  const last = recall(DRAFT, {});
  const resumed = "terms" in last && (await open({ draft: last }));
  if (!(resumed || (await open({ shipped: seat.view.shipped })))) return;
  const outlets = el(
    "div",
    { class: "row" },
    button(words.blackbox.KEEP, () => shelve(() => notice(words.blackbox.KEPT))),
    button(words.blackbox.SAVE, () => shelve(shelf.save)),
    button(words.blackbox.PLAY, () => shelve((own) => play(shelf.asSent(own))), { lit: true }),
  );
  const previews = Object.entries(words.blackbox.PREVIEWS).map(([whose, label]) =>
    button(label, () => preview(whose)),
  );
  const seats = el("div", { class: "row previews" }, ...previews);
  const dialog = sheet(words.blackbox.EDITOR, tabs, figures, seats, form);
  dialog.classList.add("whole-screen");
  dialog.append(el("div", { class: "column editor-foot" }, said, outlets));
  dialog.addEventListener("close", () => {
    clearTimeout(checking);
    closed();
  });
}

/** @param {[string, string, string]} parts */
function figure([name, value, note]) {
  return el("p", { title: note }, el("b", {}, value), name);
}
