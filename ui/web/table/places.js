// The field: units standing in their places. While an action is aimed, its targets light up.

import { button } from "../kit/buttons.js";
import { el, notice, setText } from "../kit/dom.js";
import { list } from "../kit/list.js";
import { gauge } from "./gauges.js";
import { dotted } from "./view.js";

/** @import {Card, Choice, Fact, Group} from "wire/table" */
/** @import {Gallery} from "./pictures.js" */
/** @typedef {{press: (id: string) => void, point: (id: string) => void}} Listener */
/**
 * @typedef {object} Standing
 * @property {Card} card @property {boolean} inHand @property {boolean} crowded
 * @property {Choice} [target] It is lit, and a press takes this.
 * @property {Choice} [place] It stands in a lit place, so a press is meant for the place.
 */

/** Past this many of one side in a place, their tokens are small. */
const A_CROWD = 6;

/** @param {Listener} listener @param {Gallery} show */
export function places(listener, show) {
  const element = el("div", { class: "places row" });
  /** @type {ReturnType<typeof place>[]} */
  const shown = [];

  /** @param {Group[]} groups @param {string} hand @param {Map<string, Choice>} targets */
  function draw(groups, hand, targets) {
    for (const extra of shown.splice(groups.length)) extra.remove();
    groups.forEach((group, n) => {
      shown[n] ??= element.appendChild(place(listener, show));
      shown[n].draw(group, hand, targets);
    });
    element.hidden = groups.length === 0;
    element.classList.toggle("aiming", targets.size > 0);
  }
  return Object.assign(element, { draw });
}

/** @param {Listener} listener @param {Gallery} show */
function place(listener, show) {
  let id = "";
  const title = el("h2", { class: "caption" });
  const marks = list(el("div", { class: "tags" }), mark);
  const here = button("Here", () => listener.press(id), { lit: true });
  const tokens = list(el("div", { class: "tokens" }), (each) => token(each, listener, show));
  const head = el("div", { class: "place-head" }, title, marks, here);
  const element = el("section", { class: "place" }, head, tokens);

  /** @param {Group} group @param {string} hand @param {Map<string, Choice>} targets */
  function draw({ cards = [], ...group }, hand, targets) {
    id = group.id ?? "";
    const [name, target] = [group.name, targets.get(id)];
    setText(title, name);
    marks.set(group.marks);
    here.set({ label: dotted("Here", target?.odds), name: `${name}: here`, hidden: !target });
    here.dataset.meaning = JSON.stringify(target?.command ?? id);
    const holdsATarget = cards.some((card) => targets.has(card.id));
    element.classList.toggle("target", Boolean(target));
    element.classList.toggle("with-target", holdsATarget);
    element.style.setProperty("--units", `${Math.min(cards.length, 12)}`);
    tokens.set(
      cards.map((card) => ({
        // Without its sheet, which a token does not show and so need not be remade for.
        card: { ...card, face: { ...card.face, sections: [] } },
        inHand: card.id === hand,
        crowded: cards.filter(({ side }) => side === card.side).length > A_CROWD,
        target: targets.get(card.id),
        place: target,
      })),
    );
  }
  return Object.assign(element, { draw });
}

/** @param {Standing} standing @param {Listener} listener @param {Gallery} show */
function token({ card, inHand, crowded, target, place }, { press, point }, show) {
  const { about, standing, bars = [], marks = [], hits = 0, picture } = card.face ?? {};
  const looks = [card.side, card.state, inHand && "in-hand", crowded && "tiny", target && "target"];
  const odds = target?.odds;
  const attributes = {
    type: "button",
    class: `token ${looks.filter(Boolean).join(" ")}`,
    "aria-label": card.name,
    "aria-description": [odds, card.face?.spoken].filter(Boolean).join(", "),
    "data-meaning": `${card.id} ${JSON.stringify((place ?? target)?.command)}`,
    onclick: () => press(place?.target ?? card.id),
    onpointerenter: () => point(card.id),
    onfocus: () => point(card.id),
  };
  return el(
    "button",
    attributes,
    el(
      "span",
      { class: "token-name" },
      picture && show(el("img", { class: "portrait", alt: "" }), picture),
      el("b", {}, card.name),
      el("small", {}, odds || standing),
    ),
    about && el("small", { class: "about" }, about),
    hits > 0 && el("small", { class: "hits" }, "×".repeat(Math.min(hits, 9))),
    bars.length > 0 && el("span", { class: "gauges" }, ...bars.flatMap(gauge)),
    marks.length > 0 && el("span", { class: "tags" }, ...marks.map(tag)),
  );
}

/** @param {Fact} fact */
function tag({ label, text, tone, meaning }) {
  const words = text ? `${label}: ${text}` : label;
  return el("span", { class: "tag", "data-tone": tone, title: meaning }, words);
}

/** A place's cover or hazard. The finder explains it too, for whoever has only keys. */
function mark(/** @type {Fact} */ fact) {
  const element = tag(fact);
  if (fact.meaning) element.onclick = () => notice(`${fact.label}. ${fact.meaning}`);
  return element;
}
