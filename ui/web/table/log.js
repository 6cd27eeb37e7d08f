// The log: what happened, and under it the sums. It goes back to the beginning, and can be searched.

import { button } from "../kit/buttons.js";
import { el, field } from "../kit/dom.js";
import { words } from "../kit/facts.js";
import { list } from "../kit/list.js";

/** @import {LogLine} from "wire/table" */

const TYPING_MS = 300;

/** @param {import("../games.js").Seat} seat */
export function log(seat) {
  /** @type {LogLine[]} */
  let lines = [];
  let searched = "";
  let typing = 0;
  const query = field(words.table.SEARCH_THE_LOG, search, {
    placeholder: "Search",
    enterkeyhint: "search",
  });
  query.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(search, TYPING_MS);
  });
  const earlier = button("Earlier", readBack, { bare: true });
  const [written, empty] = [list(el("div"), paragraph), el("p", { class: "dim" })];
  // The stylesheet reverses it, which keeps the newest line in view and what is being read still.
  const scroll = el("div", { class: "scroll", tabindex: 0 });
  scroll.append(el("div", {}, earlier, written, empty));
  const element = el("section", { class: "table-log", "aria-label": "Log" }, query, scroll);

  /** @param {LogLine[]} now */
  function show(now, more = (now[0]?.number ?? 0) > 1) {
    lines = now;
    written.set(paragraphsOf(lines));
    earlier.hidden = !more;
    empty.hidden = lines.length > 0;
    empty.textContent = searched ? words.table.EMPTY_SEARCH : words.table.EMPTY_LOG;
  }

  async function readBack() {
    const [before, search] = [lines[0].number, searched];
    const page = await seat.ask({ type: "log", before, search });
    if (!page || search !== searched || lines[0]?.number !== before) return;
    show([...page.lines, ...lines], Boolean(page.more));
  }

  async function search() {
    const search = query.value.trim();
    searched = search;
    const page = search ? await seat.ask({ type: "log", search }) : { lines: seat.view.log };
    if (page && search === searched) show(page.lines, search ? Boolean(page.more) : undefined);
  }

  /** It keeps earlier lines, unless an undo may have struck them. @param {LogLine[]} recent */
  function follow(recent) {
    if (searched) return;
    const first = recent[0]?.number ?? 0;
    const known = lines.filter(({ number }) => number >= first);
    const same = JSON.stringify(known) === JSON.stringify(recent.slice(0, known.length));
    show(known.length && same ? [...lines, ...recent.slice(known.length)] : recent);
  }
  return Object.assign(element, { follow, query, forget: () => show([]) });
}

/** Each with its date, where that is new. @param {LogLine[]} lines */
export function paragraphsOf(lines) {
  /** @type {{when: string, lines: LogLine[]}[]} */
  const paragraphs = [];
  let last = "";
  for (const line of lines) {
    const when = line.when === last ? "" : (line.when ?? "");
    if (line.heading || !paragraphs.length) paragraphs.push({ when, lines: [] });
    paragraphs[paragraphs.length - 1].lines.push(line);
    last = line.when ?? last;
  }
  return paragraphs;
}

/** @param {{when: string, lines: LogLine[]}} paragraph */
export function paragraph({ when, lines }) {
  const written = lines.map(({ text, heading, tone, secret, struck }) => {
    const said = heading || /[.!?…”"]$/.test(text) ? text : `${text}.`;
    const look = { class: heading && "opening", "data-tone": secret ? "secret" : tone };
    return el(struck ? "s" : "span", look, secret ? `[${said}] ` : `${said} `);
  });
  return el("p", { class: "entry" }, when && el("span", { class: "caption" }, when), ...written);
}
