// The audience's two screens: the hall, with both sides of the game, and the strip for a stream.

import { el, setText } from "../../kit/dom.js";
import { list, redrawn } from "../../kit/list.js";
import { projector } from "../moments/index.js";
import { pulseOf, Trace } from "../panels/index.js";
import { countdown } from "../play/instruments/countdown.js";
import { diagnostic } from "../play/instruments/diagnostic.js";
import { cameraPicture } from "../play/instruments/pilot-card.js";
import { repairCard } from "../play/instruments/repair-card.js";
import { ink, paragraphs } from "../props.js";

/** @import {Happening, Interval, Roll, Side, Spectacle} from "wire/script" */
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
  const [heading, rows] = [el("h1", { class: "caption" }), diagnostic(() => {})];
  const [hands, trace] = [cameraPicture("hall-hands"), new Trace(() => {})];
  const pulse = el("div", { class: "hall-pulse" }, trace.element);
  const [mech, pilot, words] = [side(rows), side(hands, pulse), interval()];
  const middle = el("div", { class: "hall-middle column" }, clock, words, repair, rolls);
  const element = el("div", { class: "blackbox hall" }, heading, middle, mech, pilot);
  let dark = false;

  return {
    element,
    tick: both.tick,
    draw(view) {
      dark = Boolean(view.interval);
      element.classList.toggle("between", dark);
      both.draw(view);
      setText(heading, view.heading);
      mech.set(view.mech);
      pilot.set(view.pilot);
      words.set(view.interval);
      rows.draw(view.diagnostic ?? []);
      rows.hidden = hands.hidden = dark;
      pulse.hidden = dark || !view.pulse;
      hands.aim(view.panel);
    },
    stage: (happenings) => projector.follow(happenings, { kind: `${dark}`, dark }, [hands]),
    glimpse(signal) {
      hands.glimpse(signal.panel);
      if (!pulse.hidden) trace.setPulse(pulseOf(signal));
    },
    destroy() {
      projector.stop();
      trace.destroy();
      hands.destroy();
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
      words.set(view.interval && { title: view.interval.title, after_ms: view.interval.after_ms });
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

/** Who is in a seat, and then what they have in front of them. @param {HTMLElement[]} parts */
function side(...parts) {
  return redrawn(el("section", { class: "hall-side column" }), (/** @type {Side} */ now) => [
    el("p", { class: "caption" }, now.caption),
    el("h2", { dir: "auto" }, now.name),
    now.note && el("p", { class: "small dim" }, now.note),
    ...parts,
  ]);
}

function interval() {
  return redrawn(
    el("div", { class: "interval", role: "status" }),
    (/** @type {Interval} */ now) => {
      const [words, smallPrint] = [paragraphs(""), paragraphs("small dim")];
      words.set(now.words);
      smallPrint.set(now.small_print);
      const style = { "animation-delay": `${now.after_ms ?? 0}ms` };
      return [el("div", { style }, el("h2", {}, now.title), words, smallPrint)];
    },
  );
}
