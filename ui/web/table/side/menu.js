// More, and the finder: two ways to whatever is not in the bar.

import { button } from "../../kit/buttons.js";
import { el, field, setText } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { list } from "../../kit/list.js";
import { choiceButton } from "../bar.js";
import { dotted } from "../view.js";
import { find } from "./finding.js";

/** @import {Choice} from "wire/table" */
/** @import {Take} from "../bar.js" */
/** @import {Panel} from "./panel.js" */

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
      const more = [...script.choices, ...own].filter(({ place }) => place === "menu");
      all = more.filter((each) => !each.unit || each.unit === unit);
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
  const query = field(words.table.FIND, takeLit, { oninput: () => search(0) });
  query.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    search(lit + by);
    choices.children[lit]?.scrollIntoView({ block: "nearest" });
  });

  /** @param {number} wanted */
  function search(wanted) {
    const [shown, rest] = find(all, query.value, unit);
    lit = (wanted + shown.length) % (shown.length || 1);
    choices.set(
      shown.map((choice, n) => {
        const detail = dotted(choice.group, choice.barred || choice.detail);
        return { choice, detail, lit: n === lit };
      }),
    );
    setText(count, rest);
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
