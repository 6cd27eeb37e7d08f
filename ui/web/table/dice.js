// The last roll, large, and the line on which anybody rolls or writes.

import { button } from "../kit/buttons.js";
import { el, field, svg } from "../kit/dom.js";
import { words } from "../kit/facts.js";
import { hotkey } from "../kit/keys.js";
import { list, whenChanged } from "../kit/list.js";
import { dotted } from "./view.js";

/** @import {Die, Hearer, LogLine, Script} from "wire/table" */

/** @type {Record<number, number>} How many corners a die is drawn with. Any other is round. */
const CORNERS = { 4: 3, 6: 4, 8: 4, 10: 5, 12: 5, 20: 6 };

export function lastRoll() {
  const element = el("section", { class: "last-roll column", "aria-label": "The last roll" });
  const draw = whenChanged((/** @type {LogLine[]} */ lines) => {
    const { roll, tone = "note", secret } = lines.at(-1) ?? {};
    element.dataset.tone = !roll ? "none" : secret ? "secret" : tone;
    if (!roll) return element.replaceChildren(die({ sides: 20, face: 0 }));
    const earlier = lines.slice(0, -1).map((each) => dotted(each.roll?.result, each.roll?.verdict));
    element.replaceChildren(
      el("p", { class: "caption" }, roll.title),
      el("div", { class: "thrown" }, ...roll.dice.map(die)),
      el("p", { class: "result" }, dotted(roll.result, roll.verdict)),
      ...earlier.map((text) => el("p", { class: "earlier dim" }, `Before: ${text}`)),
    );
  });
  return Object.assign(element, { draw });
}

/** @param {Die} die */
function die({ sides, face, dropped, mark = `${face || ""}` }) {
  /** @type {(corners: number, radius: number, turn?: number) => string[]} */
  const polygon = (corners, radius, turn = 0) =>
    Array.from({ length: corners }, (_, n) => {
      const angle = ((n + turn) / corners) * 2 * Math.PI;
      return `${radius * Math.sin(angle)},${-radius * Math.cos(angle)}`;
    });
  const outline = polygon(CORNERS[sides] ?? 24, sides === 6 ? 56 : 47, sides === 6 ? 0.5 : 0);
  const facets = polygon(sides === 20 ? 3 : 0, 34).flatMap((point, n, all) => [
    `M${point}L${all.at(n - 1)}`,
    ...[-1, 0, 1].map((step) => `M${point}L${outline.at(2 * n + step)}`),
  ]);
  const name = mark ? `d${sides}: ${mark}${dropped ? ", dropped" : ""}` : "Nothing is rolled yet";
  return svg(
    "svg",
    { viewBox: "-50 -50 100 100", class: dropped && "dropped", role: "img", "aria-label": name },
    svg("polygon", { points: outline.join(" ") }),
    svg("path", { d: facets.join("") }),
    svg("text", { y: 11, "font-size": face > 99 || sides === 20 ? 28 : 34 }, mark),
  );
}

/** @param {import("../games.js").Seat} seat */
export function diceLine(seat) {
  let secret = false;
  /** @type {Hearer[]} */
  let hearers = [];
  /** @type {Hearer | undefined} */
  let chosen;
  /** The person who was chosen, wherever they sit now. */
  const hearer = () => hearers.find(({ person }) => person === chosen?.person);
  const speaker = field(words.table.SPEAK_AS, () => line.focus(), { enterkeyhint: "next" });
  const line = field(words.table.ROLL_OR_WRITE, write, { enterkeyhint: "send" });
  const look = { ink: "blue", repeatable: true };
  const whisper = button(words.table.WHISPER, turn, look);
  const hide = button("Secret", () => keep(!secret), { ...look, toggle: true });
  const quick = list(el("div", { class: "quick-dice" }), (/** @type {string} */ dice) =>
    button(dice, () => say(dice), { repeatable: true }),
  );
  const voice = el("div", { class: "voice" }, speaker, whisper, hide);
  const row = el("div", { class: "row" }, line, voice);
  const element = el("div", { class: "dice-line" }, row, quick);
  hotkey(element, "table_write", () => line.focus());
  line.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault(); // Or the same key would go on to open More.
    line.blur();
  });

  /** @param {boolean} hidden */
  function keep(hidden) {
    secret = hidden;
    hide.set({ lit: secret });
  }

  /** To each who can be whispered to, and then back to the whole table. */
  function turn() {
    const now = hearer();
    chosen = now ? hearers[hearers.indexOf(now) + 1] : chosen ? undefined : hearers[0];
    drawWhisper();
  }

  function drawWhisper() {
    const label = hearer()?.label ?? (chosen ? words.table.NOBODY : words.table.WHISPER);
    whisper.set({ label, lit: Boolean(chosen), hidden: !(chosen || hearers.length) });
  }

  /**
   * A whisper to somebody who has left is refused. It is never said aloud instead.
   * @param {string} text
   */
  function say(text) {
    const to = hearer()?.seat ?? (chosen ? "nobody" : "");
    return seat.send({ type: "write", text, secret, as: speaker.value, to });
  }

  /** A refusal costs nothing that was typed. */
  async function write() {
    const text = line.value;
    line.value = "";
    if (text.trim() && !(await say(text))) line.value ||= text;
  }

  /** @param {Script} script @param {boolean} mayHide */
  function draw({ dice, ...script }, mayHide) {
    hearers = script.hearers;
    drawWhisper();
    if (!mayHide) speaker.value = "";
    element.hidden = dice.length === 0;
    quick.set(dice);
    hide.hidden = speaker.hidden = !mayHide;
    keep(secret && mayHide);
  }
  return Object.assign(element, { draw });
}
