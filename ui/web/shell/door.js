// A room's door, where an invite leads and where a visit ends.

import { linkOf, readInvites } from "../client/invite.js";
import { button } from "../kit/buttons.js";
import { load } from "../kit/device.js";
import { el } from "../kit/dom.js";
import { facts, words } from "../kit/facts.js";
import { sheet } from "../kit/sheet.js";
import { codeField, complaint, footer, nameField, show, showForm, smallPrint } from "./form.js";
import { lookAtDoor } from "./relay.js";
import { copyButton } from "./sharing.js";
import { findOrIssueTicket, findTicket, savedTables } from "./tickets.js";
import { Visit } from "./visit.js";

/** @import {Invite} from "../client/invite.js" */
/** @import {Door} from "wire/protocol" */
/** @import {Ending} from "./visit.js" */

const ANOTHER_SEAT =
  "This browser has a seat here already, and that link is for another. If you use it, you can " +
  "get your own back only by its seat link, or by asking for it.";
/** After these, what a player most likely wants is their own seat back. */
const MAY_KNOCK = ["room_full", "seats_kept", "turned_away", "no_answer"];
/** These say nothing of whether a seat link is good, so it is kept for another try. */
const PASSING = ["cut_off", "busy", "too_many_tries"];

/**
 * Only a player who has a seat goes straight in, since chat programs open links to preview them.
 * @param {Invite} invite
 */
export function arrive(invite) {
  const door = lookAtDoor(invite); // The page has preloaded this answer, so use it up now.
  const { invites, problem = "" } = readInvites(linkOf(invite) + location.hash);
  const [token, own] = [invites[0]?.token, findTicket(invite.code)];
  history.replaceState(history.state, "", linkOf({ ...invite, token }));
  if (problem) {
    showDoor(invite, { code: problem, message: words.seats.INVITE_PROBLEMS[problem] }, door);
  } else if (token && own && !own.unseated && own.token !== token) {
    askToChangeSeats(invite, token);
  } else if (token) {
    useSeatLink(invite, token);
  } else if (own && !own.left && !own.unseated) {
    goBack(invite, own, { only_from: own.device ?? "" }); // A reload is not a press.
  } else {
    showDoor(invite, undefined, door);
  }
}

/**
 * @param {Invite} invite @param {import("./tickets.js").Ticket} ticket @param {object} how
 * @param {(ending: Ending) => void} onEnd
 */
function goBack(invite, ticket, how, onEnd = (ending) => showDoor(invite, ending)) {
  showForm("Blackbox", [el("p", { class: "dim" }, "Going back to your seat…")]);
  new Visit(invite, ticket, { type: "join", wants: "own", ...how }, onEnd);
}

/** This browser's own ticket stays as it is until the relay has taken the link's token. */
function useSeatLink(/** @type {Invite} */ invite, /** @type {string} */ token) {
  goBack(invite, { code: invite.code, token }, {}, (ending) => {
    if (PASSING.includes(ending.code)) showTrouble(ending, () => useSeatLink(invite, token));
    else showDoor(invite, ending);
  });
}

/** @param {Invite} invite @param {string} token */
function askToChangeSeats(invite, token) {
  function keep() {
    history.replaceState(history.state, "", linkOf(invite));
    goBack(invite, findOrIssueTicket(invite.code), {});
  }
  showForm(
    "Blackbox",
    [el("p", {}, ANOTHER_SEAT)],
    button("Use the link", () => useSeatLink(invite, token), {
      hold: true,
      ink: "red",
      detail: "hold",
    }),
    button("Keep my seat", keep, { lit: true, action: "act" }),
  );
}

/** @param {Invite} invite @param {Ending} [ending] @param {Promise<Door | Ending>} [looking] */
export async function showDoor(invite, ending, looking = lookAtDoor(invite)) {
  history.replaceState(history.state, "", linkOf(invite));
  showForm("Blackbox", [el("p", { class: "dim still-loading" }, words.seats.REACHING)]);
  const door = await looking;
  if ("poster" in door && !door.may_play && !door.may_watch) watch(linkOf(invite), false);
  else if ("poster" in door) showWaysIn(invite, door, ending);
  else if (PASSING.includes(door.code)) showTrouble(door, () => showDoor(invite));
  else {
    const said = complaint(ending?.code === "room_deleted" ? ending.message : door.message);
    showForm("Blackbox", [], said, ...codeField(invite, said), elsewhere(invite), footer());
  }
}

/** @param {string} link An audience's. @param {boolean} streaming */
export async function watch(link, streaming) {
  document.documentElement.classList.toggle("streaming", streaming);
  if (streaming) show(el("div"));
  (await load("blackbox/audience")).watch(link, streaming);
}

/** @param {Ending} trouble @param {() => unknown} retry */
function showTrouble({ message }, retry) {
  const again = button("Try again", retry, { lit: true, action: "act" });
  showForm("Blackbox", [], complaint(message), again, footer());
}

/** @param {Invite} invite @param {Door} door @param {Ending} [ending] */
function showWaysIn(invite, door, ending) {
  const ticket = findTicket(invite.code);
  const seated = Boolean(ticket && !ticket.unseated);
  const moved = ending?.code === "taken_over";
  const asking = door.kept.length > 0 && (!seated || door.ask_first);
  const refused = MAY_KNOCK.includes(ending?.code ?? "");
  const ways = el("fieldset", { class: "column ways-in" });
  const name = nameField(() => ways.querySelector(".lit") && enter({ knock: refused }));

  /** @param {{seat?: string, knock?: boolean}} how */
  function enter(how) {
    if (ways.disabled) return;
    ways.disabled = true;
    const hello = { type: "join", name: name.value.trim(), wants: seated ? "own" : "new", ...how };
    new Visit(invite, findOrIssueTicket(invite.code), hello, (end) => showDoor(invite, end));
  }

  // Nothing is lit while the obvious press might take the wrong seat, or take one off a phone.
  const obvious = asking || moved ? {} : { lit: true, action: "act" };
  const detail = moved ? "back from the other device" : asking && !seated ? "as somebody new" : "";
  const take = button("Take your seat", () => enter({}), { ...(!refused && obvious), detail });
  const ask = button(
    words.seats.ASK_FOR_IT,
    () => enter({ knock: true }),
    refused ? obvious : { bare: true },
  );
  const watch = button(
    "Just watch",
    () => enter({ seat: "watcher" }),
    door.may_play ? {} : obvious,
  );
  const newcomer = button(words.seats.NEW_HERE, () => newcomer.replaceWith(take));
  const kept = door.kept.map(({ label, seat }) =>
    button(label, () => enter({ seat, knock: true })),
  );
  if (asking) ways.append(el("p", {}, words.seats.WHICH_ARE_YOU), ...kept);
  if (door.may_play) ways.append(door.ask_first && !seated ? newcomer : take);
  if (door.may_watch && !(seated && door.may_play)) ways.append(watch);
  if (door.may_play && refused && !asking) ways.append(ask);
  showForm(
    door.poster.title,
    [el("p", { class: "lead", dir: "auto" }, door.poster.name), el("p", {}, door.poster.premise)],
    ending?.message ? complaint(ending.message) : smallPrint(door.poster),
    !seated && name,
    ways,
    ending && elsewhere(invite),
    footer(desktopButton(linkOf(invite)), door.may_play && !refused && !asking && ask),
  );
}

/** @param {Invite} invite */
function elsewhere({ relay }) {
  const anything = facts.anyoneMayHost || savedTables(relay).length > 0;
  return anything && button("Another game", () => location.assign(`${relay}/`));
}

/** @param {string} link */
function desktopButton(link) {
  const open = () =>
    sheet(
      "The desktop program",
      el("p", {}, "Open the Blackbox program on your computer, choose Join, and paste this link."),
      el("p", { class: "link plate" }, link),
      copyButton("Copy the link", () => link, { lit: true }),
    );
  return button("Open it in the desktop program", open, { bare: true });
}
