// This browser's tables at this relay, and the sheet on which one is looked after: the twin of
// ui/menus/saved_table.py.

import { Refusal } from "../client/client.js";
import { linkOf } from "../client/invite.js";
import { button } from "../kit/buttons.js";
import { el, field } from "../kit/dom.js";
import { facts, words } from "../kit/facts.js";
import { pickFile } from "../kit/files.js";
import { sheet } from "../kit/sheet.js";
import { complaint } from "../shell/form.js";
import { nameOf, summaryOf } from "../shell/listing.js";
import { explain } from "../shell/relay.js";
import { keyButton } from "../shell/sharing.js";
import { findTicket, returnTo, savedTables, tearUpTicket } from "../shell/tickets.js";
import * as manage from "./manage.js";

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
  async function run(/** @type {string} */ doingWhat, work) {
    said.say("");
    [body.disabled, doing.textContent] = [true, `${doingWhat}…`];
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
      const open = button(nameOf(table), () => returnTo(table), { detail: summaryOf(table) });
      const managing = button("Manage", () => showOne(table), { name: `Manage ${nameOf(table)}` });
      return el("div", { class: "saved-table" }, open, managing);
    });
    const restore = () => pickFile((file) => run("Restoring", () => manage.restore(relay, file)));
    const restoring = button("Restore a backup", restore);
    show(
      ...rows,
      ...(facts.anyoneMayHost ? [restoring, el("p", { class: "small dim" }, NONE)] : []),
    );
  }

  /** @param {SavedTable} table */
  function showOne(table) {
    const grave = { hold: true, ink: "red" };
    const rename = () => run("Renaming", () => manage.rename(table, name.value));
    const name = field(words.seats.TABLES_NAME, rename, {
      value: table.name,
      maxlength: facts.longestName,
    });
    const backUp = () =>
      run("Backing up", () => manage.backUp(table, nameOf(table)).then(() => table));
    const [copy, remove] = [() => manage.copy(table), () => manage.remove(table)];
    const forget = () => run("Forgetting", async () => tearUpTicket(table.code));
    // One that was last listed before tables had owners leaves it to the relay to refuse.
    const owner = facts.anyoneMayHost && (table.owner ?? table.keeper);
    const key = linkOf({ ...table, token: findTicket(table.code)?.token });
    const forgetting = owner ? words.seats.FORGET_AS_OWNER : words.seats.FORGET;
    show(
      el("h3", { dir: "auto" }, nameOf(table)),
      el("p", { class: "small dim" }, summaryOf(table)),
      button("Open the table", () => returnTo(table), { lit: true }),
      table.keeper && el("div", { class: "row" }, name, button("Rename", rename)),
      table.keeper && button("Back up", backUp, { detail: words.seats.BACK_UP }),
      table.keeper &&
        facts.anyoneMayHost &&
        button("Copy", () => run("Copying", copy), { detail: words.seats.COPY }),
      owner && keyButton(key, { detail: words.seats.SAVE_THE_KEY }),
      owner &&
        button("Delete", () => run("Deleting", remove), { ...grave, detail: words.seats.DELETE }),
      button("Forget", forget, { ...grave, detail: forgetting }),
      button("All tables", showAll, { bare: true }),
    );
  }

  showAll();
}
