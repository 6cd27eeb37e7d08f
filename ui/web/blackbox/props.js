// What all scenes share: each draws its part of the script, and decides nothing.

import { button } from "../kit/buttons.js";
import { announce, calm, el, setText } from "../kit/dom.js";
import { keyOf } from "../kit/keys.js";
import { list, redrawn, whenChanged } from "../kit/list.js";
import { SHOWN_MS } from "./dealer.js";

/** @import {Act, Cue, Scene, Script} from "wire/script" */
/** @import {Seat} from "../games.js" */
/** @typedef {(act: Act) => void} Press */
/**
 * @typedef {object} Props
 * @property {Seat} seat
 * @property {Press} press
 * @property {() => void} amended What `amend` would give has changed.
 */
/**
 * @typedef {object} Drawing
 * @property {HTMLElement} element
 * @property {(script: Script, scene: Scene) => void} draw Called when either changes.
 * @property {(left: number | null) => void} [tick] Called after `draw`, and each second.
 * @property {() => HTMLElement | null} [keyboard] Where the focus belongs.
 * @property {() => Element[]} [canvas] Where a moment's film can play, from top to bottom.
 * @property {import("./comms.js").Slots} [slots] Where the call can show itself.
 * @property {() => boolean} [handIn] Sends what is typed, before an act. False if it needs mending.
 * @property {(acts: Act[]) => Act[]} [amend] Lets what is typed join the cue's acts.
 * @property {() => void} [hide] Another scene has taken its place.
 * @property {() => void} [destroy]
 */
/** @typedef {Record<string, (props: Props) => Drawing>} Drawings */

const FADE_MS = 1500;

/**
 * The key for something that outlasts a reload, and that the next game at this table starts without.
 * @param {Seat} seat @param {string} name
 */
export function inThisGame(seat, name) {
  return `${name}.${seat.invite.slice(-8)}.${seat.view.earlier_games ?? 0}`;
}

/** Sets an element's words, and hides it while it has none. @param {HTMLElement} element */
export function tell(element, text = "") {
  setText(element, text);
  element.hidden = !text;
}

/** @param {HTMLElement} element @param {NonNullable<Cue["tone"]>} tone */
export function ink(element, tone) {
  element.dataset.tone = tone;
  element.style.setProperty("--tone", `var(--${tone})`);
  return element;
}

/** A paragraph for each of some words. @param {string} className */
export function paragraphs(className) {
  return redrawn(el("div", { class: `paragraphs ${className}` }), (/** @type {string[]} */ words) =>
    words.map((text, n) => el("p", { style: { "--n": n } }, text)),
  );
}

/**
 * @param {Act & {meaning?: string}} act @param {Press} press
 * @param {import("../kit/buttons.js").ButtonOptions} [look]
 */
export function actButton(act, press, look) {
  const { hold, lit, key: action } = act;
  const tone = act.tone ?? (hold ? "red" : "amber");
  const made = button(act.label, () => press(act), { action, hold, lit, ink: tone, ...look });
  if (act.meaning) made.dataset.meaning = act.meaning;
  return made;
}

/** A button for each act. */
export function actRow(/** @type {Press} */ press, className = "row") {
  return list(el("div", { class: className }), (/** @type {Act} */ act) => actButton(act, press));
}

/** The one obvious next thing to say or do. @param {Press} press */
export function cueLine(press) {
  const [text, soft, row] = [el("p"), el("p", { class: "prompt", dir: "auto" }), actRow(press)];
  const element = el("section", { class: "cue foot", "aria-label": "Cue line" }, text, soft, row);
  const suggest = whenChanged((/** @type {string} */ prompt) => {
    setText(soft, prompt);
    for (const each of soft.getAnimations()) each.cancel();
    if (prompt) announce(prompt);
    if (!prompt || calm()) return;
    soft.animate({ opacity: [0, 1] }, FADE_MS);
    const delay = SHOWN_MS - FADE_MS;
    soft.animate({ opacity: 0 }, { delay, duration: FADE_MS, fill: "forwards" });
  });
  /** @type {string[]} */
  let said = [];
  /** `prompt` is null unless one can be had, and its room is kept even while it is empty. */
  function set(/** @type {Cue} */ cue, /** @type {Act[]} */ acts, /** @type {string?} */ prompt) {
    suggest(prompt ?? "");
    soft.hidden = prompt === null;
    const obvious = cue.tone === "dim" ? undefined : acts.at(-1);
    const spoken = [cue.text, ...acts.map(spokenAct)];
    const news =
      !cue.text || cue.text === said[0] ? spoken.filter((each) => !said.includes(each)) : spoken;
    if (news.join("")) announce(news.join(" "));
    said = spoken;
    tell(text, cue.text);
    ink(element, cue.tone ?? "amber");
    row.set(acts.map((act) => ({ ...act, lit: act === obvious && !act.hold })));
  }
  return Object.assign(element, { set });
}

/** @param {Act} act */
function spokenAct({ label, key, hold }) {
  const keyed = key && document.body.classList.contains("has-keys");
  return keyed ? `${label}: ${hold ? "hold " : ""}${keyOf(key)}.` : `${label}.`;
}
