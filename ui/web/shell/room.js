// A room's door, where an invite leads and where a stay ends.

import { readToken } from "../client/invite.js";
import { button } from "../kit/buttons.js";
import { facts } from "../kit/device.js";
import { el } from "../kit/dom.js";
import * as door from "./door.js";
import { Stay } from "./stay.js";
import { findTicket, keepTicket, savedTables } from "./tickets.js";

const CUT_SHORT = "This seat link has lost its end. Copy the whole of it, or scan its code again.";
/** After these, what a player most likely wants is their own seat back. */
const MAY_KNOCK = ["room_full", "turned_away", "no_answer"];

/**
 * Only a player who has a seat goes straight in, since chat programs open links to preview them.
 * @param {string} relay @param {string} code
 */
export function arrive(relay, code) {
  const token = readToken(location.hash);
  const invite = `${relay}/rooms/${code}`;
  history.replaceState(history.state, "", invite);
  if (token) keepTicket({ code, token });
  const ticket = findTicket(code);
  if (token === "") showRoom(relay, code, { code: "cut_short", message: CUT_SHORT });
  else if (!ticket || ticket.left) showRoom(relay, code);
  else {
    door.showDoor([el("p", { class: "dim" }, "Going back to your seat…")]);
    new Stay(invite, { type: "join" }, (ending) => showRoom(relay, code, ending));
  }
}

/** @param {string} relay @param {string} code @param {import("./stay.js").Ending} [ending] */
export function showRoom(relay, code, ending) {
  const invite = `${relay}/rooms/${code}`;
  const name = door.nameField(() => join(false));

  /** @param {boolean} knock */
  function join(knock) {
    if (take.disabled) return;
    take.set({ disabled: true, detail: "Connecting…" });
    ask.set({ disabled: true });
    const hello = { type: "join", name: name.value.trim() || undefined, knock };
    new Stay(invite, hello, (ending) => showRoom(relay, code, ending));
  }

  const full = MAY_KNOCK.includes(ending?.code ?? "");
  const obvious = { lit: true, action: "act" };
  const take = button("Take your seat", () => join(false), full ? {} : obvious);
  const ask = button("Ask for my seat back", () => join(true), full ? obvious : { bare: true });
  const elsewhere = () => location.assign(`${relay}/`);
  door.showDoor(
    door.premise(),
    ending?.message ? door.complaint(ending.message) : door.smallPrint(),
    name,
    take,
    full && ask,
    ending &&
      (facts.anyoneMayHost || savedTables(relay).length > 0) &&
      button("Another game", elsewhere),
    door.footer(door.desktopButton(invite), !full && ask),
  );
}
