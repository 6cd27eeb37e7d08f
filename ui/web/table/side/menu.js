// More, and the finder: two ways to whatever is not in the bar.

import { button } from "../../kit/buttons.js";
import { el, field, setText } from "../../kit/dom.js";
import { list } from "../../kit/list.js";
import { choiceButton } from "../bar.js";
import { dotted } from "../view.js";

/** @import {Choice} from "../view.js" */
/** @import {Take} from "../bar.js" */
/** @import {Panel} from "./panel.js" */

const MOST_FOUND = 12;

/** @param {Take} take */
function listed(take) {
  return list(el("div", { class: "listed" }), (/** @type {any} */ { choice, ...look }) =>
    choiceButton(choice, take, look),
  );
}

/**
 * It shows one group at a time, and opens at the unit's or the game's.
 * @param {string} unit @param {Choice[]} own This screen's choices, which are in no script.
 * @param {Take} take @returns {Panel}
 */
export function menu(unit, own, take) {
  /** @type {Choice[]} */
  let all = [];
  let open = "";
  const choices = listed(take);
  const tabs = list(el("div", { class: "groups" }), (/** @type {any} */ { name, lit }) =>
    button(name, () => show(name), { lit, bare: !lit, repeatable: true }),
  );

  /** @param {string} wanted */
  function show(wanted) {
    const groups = [...new Set(all.map(({ group = "" }) => group))];
    open = groups.includes(wanted) ? wanted : groups[0];
    tabs.set(groups.map((name) => ({ name, lit: name === open })));
    const shown = all.filter(({ group }) => group === open);
    choices.set(shown.map((choice) => ({ choice, detail: choice.barred || choice.detail })));
  }

  return {
    title: "More",
    parts: [tabs, choices],
    follow(_, script) {
      const rank = (/** @type {Choice} */ { group = "" }) => script.groups.indexOf(group);
      all = [...script.choices, ...own]
        .filter((each) => each.place === "menu" && (!each.unit || each.unit === unit))
        .sort((one, other) => rank(one) - rank(other));
      show(open);
    },
  };
}

/** @param {string} unit @param {Choice[]} own @param {Take} take @returns {Panel} */
export function finder(unit, own, take) {
  /** @type {Choice[]} */
  let all = [];
  let lit = 0;
  const [choices, count] = [listed(take), el("p", { class: "small dim" })];
  const query = field("Find an action, a rule or a unit", takeLit, { oninput: () => search(0) });
  query.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    search(lit + by);
    choices.children[lit]?.scrollIntoView({ block: "nearest" });
  });

  /** By its label before its small print, a deed before a term, and the unit in hand first. */
  function rank(/** @type {Choice} */ choice) {
    const elsewhere = Boolean(choice.unit) && choice.unit !== unit;
    return 4 * +!has(choice.label, query.value) + 2 * +(choice.does === "explain") + +elsewhere;
  }

  /** @param {number} wanted */
  function search(wanted) {
    const found = all
      .filter(({ label, group, detail }) => has(dotted(label, group, detail), query.value))
      .sort((one, other) => rank(one) - rank(other));
    const shown = found.slice(0, MOST_FOUND);
    lit = (wanted + shown.length) % (shown.length || 1);
    choices.set(
      shown.map((choice, n) => {
        const detail = dotted(choice.group, choice.barred || choice.detail);
        return { choice, detail, lit: n === lit };
      }),
    );
    const more =
      found.length > MOST_FOUND && `${found.length - MOST_FOUND} more: type another word.`;
    setText(count, found.length ? more || "" : "Nothing here is called that.");
  }

  /** One that must be held only gets the focus. */
  function takeLit() {
    const chosen = /** @type {HTMLElement | undefined} */ (choices.children[lit]);
    if (chosen?.classList.contains("hold")) chosen.focus();
    else chosen?.click();
  }

  return {
    title: "Find",
    parts: [query, choices, count],
    keyboard: query,
    follow(_, script) {
      all = [...script.choices, ...own];
      search(lit);
    },
  };
}

/** Whether a passage holds every word, whatever their case and accents. */
function has(/** @type {string} */ passage, /** @type {string} */ words) {
  const fold = (text = "") => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return fold(words)
    .split(/\s+/)
    .every((word) => fold(passage).includes(word));
}
