// The track, the board's meters, and a unit's bars.

import { el, svg } from "../kit/dom.js";

/** @import {Fact, Track} from "wire/table" */

const MOST_PIPS = 12;
const MOST_STEPS = 60;

/** @param {Fact} fact */
export function spoken({ label, text, value = 0, limit }) {
  return [label, limit && `${value} of ${limit}`, text].filter(Boolean).join(" ");
}

/** A label, a bar and its figures, to be laid out by their parent. @param {Fact} fact */
export function gauge({ label, value = 0, limit = 1, tone }) {
  const style = {
    "--share": `${Math.min(Math.max(value / limit, 0), 1) * 100}%`,
    "--notches": limit <= MOST_PIPS ? limit : 1,
  };
  return [
    el("span", { class: "dim" }, label),
    el("span", { class: "gauge", "data-tone": tone ?? "good", style }),
    el("span", {}, `${value}/${limit}`),
  ];
}

/** @param {Fact} fact */
export function meter(fact) {
  const { label, text, value = 0, limit = 0, tone } = fact;
  const pips = Array.from({ length: limit <= MOST_PIPS ? limit : 0 }, (_, n) =>
    el("i", { class: n < value && "full" }),
  );
  const words = [limit > MOST_PIPS && `${value} of ${limit}`, text].filter(Boolean).join(" ");
  const shown = { class: "meter", role: "img", "aria-label": spoken(fact), "data-tone": tone };
  return el("p", shown, el("span", { class: "dim" }, `${label} `), ...pips, words);
}

/** @param {Track} track */
export function strip(track) {
  const { value, limit, caption } = track;
  const count = el("p", {}, el("b", {}, `${value}`), ` of ${limit}`);
  const cells = steps(track).map((look) => el("i", { class: look }));
  const words = caption && el("p", { class: "small dim" }, caption);
  return el("div", labelled(track, "strip"), count, el("div", {}, ...cells), words);
}

/** For a table that has nothing but its track. @param {Track} track */
export function dial(track) {
  const arcs = steps(track).map((look, n, all) =>
    svg("circle", {
      class: look,
      r: 42,
      pathLength: all.length,
      "stroke-dasharray": `0.86 ${all.length}`,
      transform: `rotate(${((n + 0.07) * 360) / all.length - 90})`,
    }),
  );
  const figure = svg("text", { y: 10 }, `${track.value}`.padStart(`${track.limit}`.length, "0"));
  const face = svg("svg", { viewBox: "-50 -50 100 100" }, ...arcs, figure);
  return el("div", labelled(track, "dial"), face, el("p", { class: "caption" }, track.caption));
}

/** @param {Track} track @param {string} look */
function labelled({ label, value, limit, caption = "" }, look) {
  const tone = value >= 0.75 * limit ? "bad" : "note";
  const name = `${label}: ${value} of ${limit}. ${caption}`;
  return { class: `track ${look}`, role: "img", "aria-label": name, "data-tone": tone };
}

/** The look of each step. On a very long track, one stands for several. @param {Track} track */
function steps({ value, limit, marks = [] }) {
  const each = Math.ceil(limit / MOST_STEPS);
  return Array.from({ length: Math.ceil(limit / each) }, (_, n) => {
    const marked = marks.some((mark) => Math.ceil(mark / each) === n + 1);
    return `${n * each < value ? "full" : ""} ${marked ? "marked" : ""}`;
  });
}
