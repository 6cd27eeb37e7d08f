// A relay's own address: go back to a game, host one, or type a code.

import { newCode } from "../client/invite.js";
import { OPENINGS } from "../games.js";
import { button } from "../kit/buttons.js";
import { load, remember } from "../kit/device.js";
import { el } from "../kit/dom.js";
import { facts, words } from "../kit/facts.js";
import { showDoor } from "./door.js";
import { codeField, complaint, footer, nameField, showForm, smallPrint } from "./form.js";
import { nameOf, summaryOf } from "./listing.js";
import { findOrIssueTicket, returnTo, savedTables, unfinishedRoom } from "./tickets.js";
import { Visit } from "./visit.js";

const OTHER_GAMES = "Tables of Mecha Borg, Skirmish and Tactical Breach open here too.";
const HOST_ONLY =
  "This is a player's own computer, so only they can host here. Ask for their code.";
const MOST_SHOWN = 3;

/** @param {string} relay @param {string} [problem] @param {string} [typed] A code to put right. */
export function showStart(relay, problem, typed = "") {
  /** @param {(typeof OPENINGS)[number]} opening */
  function host({ title, ...opening }) {
    if (hosts[0].disabled) return;
    for (const each of hosts) each.disabled = true;
    const invite = { relay, code: newCode() };
    const hello = { type: "create", ...opening, name: name.value.trim() };
    new Visit(invite, findOrIssueTicket(invite.code), hello, (ending) => {
      if (location.pathname.endsWith(invite.code)) showDoor(invite, ending);
      else showStart(relay, ending.message);
    });
  }

  const said = complaint(problem);
  const name = nameField(() => host(OPENINGS[0]));
  const hosts = OPENINGS.map((opening, index) => {
    const obvious = index === 0 ? { lit: true, action: "act" } : { bare: true };
    return button(`Host ${opening.title}`, () => host(opening), obvious);
  });
  const [first, ...others] = hosts;
  /** Only a relay can read a scenario, so the editor opens over a lobby. */
  function write() {
    remember("came-to-write", true);
    host(OPENINGS[0]);
  }
  others.push(button(words.blackbox.EDITOR, write, { bare: true }));
  const count = savedTables(relay).length;
  const showTables = async () =>
    (await load("campaigns")).showTables(relay, () => showStart(relay));
  if (facts.anyoneMayHost && !count)
    others.push(button("Restore a backup", showTables, { bare: true }));
  showForm(
    "Blackbox",
    [el("p", {}, facts.poster.premise), el("p", { class: "small dim" }, OTHER_GAMES)],
    smallPrint(facts.poster),
    said,
    ...waysBack(relay),
    count > 0 && button(`Your tables (${count})`, showTables),
    ...(facts.anyoneMayHost ? [name, first] : [el("p", { class: "small" }, HOST_ONLY)]),
    ...codeField({ relay, code: typed }, said),
    facts.anyoneMayHost && others.length > 0 && el("div", { class: "row door-footer" }, ...others),
    footer(),
  );
}

/** The room that was last sat in, and the latest of the others. @param {string} relay */
function waysBack(relay) {
  const [last, saved] = [unfinishedRoom(), savedTables(relay)];
  const listed = saved.find(({ code }) => code === last);
  const detail = listed && `${nameOf(listed)} · ${summaryOf(listed)}`;
  return [
    last && button("Back to your last game", () => returnTo({ relay, code: last }), { detail }),
    ...saved
      .filter((each) => each !== listed)
      .slice(0, MOST_SHOWN)
      .map((each) => {
        return button(`Return to ${nameOf(each)}`, () => returnTo(each), {
          detail: summaryOf(each),
        });
      }),
  ];
}
