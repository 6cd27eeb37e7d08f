// The audience's two screens: the hall, with both sides of the game, and the strip for a stream.

import { el, setText } from "../../kit/dom.js";
import { list, whenChanged } from "../../kit/list.js";
import { projector } from "../moments/index.js";
import { makePanel, pulseOf, Trace } from "../panels/index.js";
import { countdown } from "../play/instruments/countdown.js";
import { diagnostic } from "../play/instruments/diagnostic.js";
import { portrait } from "../play/instruments/pilot-card.js";
import { repairCard } from "../play/instruments/repair-card.js";
import { ink, paragraphs, tell } from "../props.js";

/** @import {Happening, Panel, RepairCard, RepairTimer, Row, Tone} from "../script.js" */
/** @typedef {{caption: string, name: string, note: string}} Side */
/** @typedef {{name: string, number: string, verdict: string, tone: Tone}} Roll */
/** @typedef {{title: string, words?: string[], small_print?: string[], after_ms?: number}} Interval */
/**
 * @typedef {{phase: string, heading: string, mech: Side, pilot: Side, interval?: Interval,
 *   news?: string, repair?: RepairTimer, card?: RepairCard, diagnostic?: Row[], panel?: Panel,
 *   pulse?: boolean, rolls?: Roll[]}} Spectacle
 */
/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(view: Spectacle) => void} draw
 * @property {(left: number | null) => void} tick
 * @property {(happenings: Happening[]) => void} [stage]
 * @property {(signal: import("../panels/pulse.js").Signal) => void} [glimpse]
 * @property {() => void} [destroy]
 */

const MOST_ROLLS = 4;

/** @returns {Screen} */
export function hall() {
  const { clock, repair, rolls, ...both } = gauges();
  const [mech, pilot, words] = [side(), side(), interval()];
  const [heading, rows] = [el("h1", { class: "caption" }), diagnostic(() => {})];
  const [hands, trace] = [el("div", { class: "hall-hands" }), new Trace(() => {})];
  const pulse = el("div", { class: "hall-pulse" }, trace.element);
  const middle = el("div", { class: "hall-middle column" }, clock, words, repair, rolls);
  mech.append(rows);
  pilot.append(hands, pulse);
  const element = el("div", { class: "blackbox hall" }, heading, middle, mech, pilot);

  /** @type {ReturnType<typeof makePanel> | undefined} */
  let mirror;
  const aim = whenChanged((/** @type {Panel | undefined} */ panel) => {
    mirror?.destroy();
    mirror = panel && makePanel({ ...panel, mirror: true });
    hands.replaceChildren(mirror?.element ?? portrait());
  });
  let dark = false;

  return {
    element,
    tick: both.tick,
    draw(view) {
      dark = Boolean(view.interval);
      element.classList.toggle("between", dark);
      both.draw(view);
      setText(heading, view.heading);
      mech.draw(view.mech);
      pilot.draw(view.pilot);
      words.draw(view.interval);
      rows.draw(view.diagnostic ?? []);
      rows.hidden = hands.hidden = dark;
      pulse.hidden = dark || !view.pulse;
      aim(view.panel);
    },
    stage: (happenings) => projector.follow(happenings, { kind: `${dark}`, dark }, [hands]),
    glimpse(signal) {
      mirror?.showSnapshot(signal.panel);
      if (!pulse.hidden) trace.setPulse(pulseOf(signal));
    },
    destroy() {
      projector.stop();
      trace.destroy();
      mirror?.destroy();
    },
  };
}

/** @returns {Screen} */
export function strip() {
  const { clock, repair, rolls, draw, tick } = gauges();
  const words = interval();
  return {
    element: el("div", { class: "blackbox strip" }, clock, repair, words, rolls),
    tick,
    draw(view) {
      draw(view);
      words.draw(view.interval && { title: view.interval.title, after_ms: view.interval.after_ms });
    },
  };
}

/** The countdown, the repair and the rolls. */
function gauges() {
  const [clock, repair] = [countdown(), repairCard()];
  const rolls = list(el("div", { class: "roll-tiles" }), rollTile);
  return {
    clock,
    repair,
    rolls,
    /** @param {Spectacle} view */
    draw(view) {
      clock.note(view.news);
      repair.hidden = !view.card;
      if (view.card) repair.draw(view.card, view.repair);
      rolls.set(view.rolls?.slice(-MOST_ROLLS));
    },
    /** @param {number | null} left */
    tick(left) {
      clock.read(left);
      repair.tick(left ?? 0);
    },
  };
}

/** @param {Roll} roll */
function rollTile({ name, number, verdict, tone }) {
  const parts = [el("span", { class: "dim" }, name), el("b", {}, number), el("span", {}, verdict)];
  return ink(el("p", { class: "plate" }, ...parts), tone);
}

function side() {
  const [caption, name] = [el("p", { class: "caption" }), el("h2", { dir: "auto" })];
  const note = el("p", { class: "small dim" });
  return Object.assign(el("section", { class: "hall-side column" }, caption, name, note), {
    /** @param {Side} now */
    draw(now) {
      setText(caption, now.caption);
      setText(name, now.name);
      tell(note, now.note);
    },
  });
}

function interval() {
  const element = el("div", { class: "interval", role: "status" });
  const draw = whenChanged((/** @type {Interval | undefined} */ now) => {
    element.hidden = !now;
    if (!now) return;
    const [words, smallPrint] = [paragraphs(""), paragraphs("small dim")];
    words.set(now.words);
    smallPrint.set(now.small_print);
    const style = { "animation-delay": `${now.after_ms ?? 0}ms` };
    element.replaceChildren(el("div", { style }, el("h2", {}, now.title), words, smallPrint));
  });
  return Object.assign(element, { draw });
}
