// This browser's tables at this relay, and the sheet on which one is looked after: the twin of
// ui/menus/saved_table.py.

import { Refusal } from "../client/client.js";
import { OPENINGS } from "../games.js";
import { button } from "../kit/buttons.js";
import { facts } from "../kit/device.js";
import { el, field } from "../kit/dom.js";
import { pickFile } from "../kit/files.js";
import { sheet } from "../kit/sheet.js";
import { complaint } from "../shell/door.js";
import { explain } from "../shell/relay.js";
import { findTicket, keepTicket, savedTables } from "../shell/tickets.js";
import * as errands from "./errands.js";

/** @import {SavedTable} from "../shell/tickets.js" */

const NONE = "A backup becomes a new table here, with you as its GM.";

/** @param {string} relay @param {() => void} onClose */
export function showTables(relay, onClose) {
  const [body, said] = [el("fieldset", { class: "saved-tables column" }), complaint()];
  const doing = el("p", { class: "small dim", role: "status" });
  const dialog = sheet("Your tables", said, doing, body);
  dialog.addEventListener("close", onClose);

  /** @param {import("../kit/dom.js").Child[]} parts */
  function show(...parts) {
    body.replaceChildren(...parts.filter((part) => part instanceof Node));
    body.parentElement?.focus();
  }

  /** Shows the table that it gives, or else the list. @param {() => Promise<SavedTable | void>} work */
  async function run(/** @type {string} */ words, work) {
    said.say("");
    [body.disabled, doing.textContent] = [true, `${words}…`];
    try {
      const table = await work();
      if (table) showOne(table);
      else showAll();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      said.say(await explain(error));
    } finally {
      [body.disabled, doing.textContent] = [false, ""];
    }
  }

  function showAll() {
    const rows = savedTables(relay).map((table) => {
      const open = button(nameOf(table), () => goTo(table), { detail: summaryOf(table) });
      const manage = button("Manage", () => showOne(table), { name: `Manage ${nameOf(table)}` });
      return el("div", { class: "saved-table" }, open, manage);
    });
    const restore = () => pickFile((file) => run("Restoring", () => errands.restore(relay, file)));
    const restoring = button("Restore a backup", restore);
    show(
      ...rows,
      ...(facts.anyoneMayHost ? [restoring, el("p", { class: "small dim" }, NONE)] : []),
    );
  }

  /** @param {SavedTable} table */
  function showOne(table) {
    const grave = { hold: true, ink: "red" };
    const rename = () => run("Renaming", () => errands.rename(table, name.value));
    const name = field("The table's name", rename, {
      value: table.name,
      maxlength: facts.longestName,
    });
    const backUp = () =>
      run("Backing up", () => errands.backUp(table, nameOf(table)).then(() => table));
    const [copy, remove] = [() => errands.copy(table), () => errands.remove(table)];
    const forget = () => run("Forgetting", async () => errands.forget(table));
    const hosting = table.keeper && facts.anyoneMayHost;
    show(
      el("h3", { dir: "auto" }, nameOf(table)),
      el("p", { class: "small dim" }, summaryOf(table)),
      button("Open the table", () => goTo(table), { lit: true }),
      table.keeper && el("div", { class: "row" }, name, button("Rename", rename)),
      table.keeper &&
        button("Back up", backUp, { detail: "one file, with the log and the secrets" }),
      hosting &&
        button("Copy", () => run("Copying", copy), {
          detail: "a second table that goes its own way",
        }),
      hosting &&
        button("Delete", () => run("Deleting", remove), {
          ...grave,
          detail: "hold: for everybody, and for good",
        }),
      button("Forget", forget, { ...grave, detail: "hold: gives up your seat here" }),
      button("All tables", showAll, { bare: true }),
    );
  }

  showAll();
}

/** @param {SavedTable} table */
function goTo({ relay, code }) {
  const ticket = findTicket(code);
  if (ticket) keepTicket({ ...ticket, left: false });
  location.assign(`${relay}/rooms/${code}`);
}

/** @param {SavedTable} table */
function titleOf({ game }) {
  return OPENINGS.find((each) => each.game === game)?.title ?? game;
}

/** @param {SavedTable} table */
function nameOf(table) {
  return table.name || titleOf(table);
}

/** @param {SavedTable} table */
function summaryOf(table) {
  const day = new Date(table.used).toLocaleDateString("en-GB", { dateStyle: "long" });
  return [table.name && titleOf(table), table.players.join(", "), day].filter(Boolean).join(" · ");
}
