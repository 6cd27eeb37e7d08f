// A relay's own address: host a game, or type a code.

import { newCode, readCode, readInvite, readToken, seatLink } from "../client/invite.js";
import { OPENINGS } from "../games.js";
import { button } from "../kit/buttons.js";
import { facts, load } from "../kit/device.js";
import { el, field } from "../kit/dom.js";
import { complaint, footer, nameField, premise, showDoor, smallPrint } from "./door.js";
import { showRoom } from "./room.js";
import { Stay } from "./stay.js";
import { savedTables, unfinishedRoom } from "./tickets.js";

const NO_CODE =
  "A code is the eight letters and digits at the end of an invite, such as 7K3M-Q9XD.";
const OWNER_ONLY =
  "This is a player's own computer, so only they can host here. Ask for their code.";

/** @param {string} relay @param {string} [problem] */
export function showStart(relay, problem) {
  const said = complaint(problem);
  const code = field("Code, or a whole invite", join, { autocapitalize: "characters" });

  function join() {
    const typed = code.value.trim();
    const alone = typed.length < 20 && readCode(typed);
    const invite = alone ? `${relay}/rooms/${alone}` : readInvite(typed);
    const token = readToken(typed);
    if (invite) location.assign(token === null ? invite : seatLink(invite, token));
    else said.say(NO_CODE);
  }

  /** @param {(typeof OPENINGS)[number]} opening */
  function host({ title, ...opening }) {
    if (hosts[0].disabled) return;
    for (const each of hosts) each.disabled = true;
    const room = newCode();
    const hello = { type: "create", ...opening, name: name.value.trim() };
    new Stay(`${relay}/rooms/${room}`, hello, (ending) => {
      if (location.pathname.endsWith(room)) showRoom(relay, room, ending);
      else showStart(relay, ending.message);
    });
  }

  const unfinished = unfinishedRoom();
  const goBack = () => location.assign(`${relay}/rooms/${unfinished}`);
  const name = nameField(() => host(OPENINGS[0]));
  const hosts = OPENINGS.map((opening, index) => {
    const obvious = index === 0 ? { lit: true, action: "act" } : { bare: true };
    return button(`Host ${opening.title}`, () => host(opening), obvious);
  });
  const [first, ...others] = hosts;
  const count = savedTables(relay).length;
  const showTables = async () =>
    (await load("campaigns")).showTables(relay, () => showStart(relay));
  if (facts.anyoneMayHost && !count)
    others.push(button("Restore a backup", showTables, { bare: true }));
  showDoor(
    premise(),
    smallPrint(),
    said,
    unfinished && button("Back to your last game", goBack),
    count > 0 && button(`Your tables (${count})`, showTables),
    ...(facts.anyoneMayHost ? [name, first] : [el("p", { class: "small" }, OWNER_ONLY)]),
    el("div", { class: "row" }, code, button("Join", join)),
    facts.anyoneMayHost && others.length > 0 && el("div", { class: "row door-footer" }, ...others),
    footer(),
  );
}
