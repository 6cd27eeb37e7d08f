// The line's controls and meters, for a seat or a headset. The call itself is fetched when pressed.

import { button } from "../kit/buttons.js";
import { load } from "../kit/device.js";
import { announce, el, setText } from "../kit/dom.js";
import { words } from "../kit/facts.js";
import { list, whenChanged } from "../kit/list.js";
import { speaker } from "../kit/speaker.js";
import { ink, tell } from "./props.js";

/** @import {Control, Line, Voices} from "wire/script" */
/** @typedef {{mine: number, theirs: number, speech: boolean}} Levels Each is from 0 to `STEPS`. */
/**
 * @typedef {object} Slots Where things go in the scene that is showing.
 * @property {HTMLElement} [plate] The status, the meters and every control.
 * @property {HTMLElement} [brief] With no plate: the meters, and the controls that play needs.
 * @property {HTMLElement} [face] The camera's picture.
 */

const METER_MS = 125;
const STEPS = Number(words.blackbox.METER_STEPS);
/** A meter's range, in decibels below the loudest. */
const RANGE_DB = 56;
const SPEECH_STEPS = 3;
/** A gap shorter than this is between words. */
const BREATH_MS = 900;
/** @type {import("./call/index.js").Call["end"]} */
const CLOSED = { microphone: "closed", camera: "covered" };

export class Comms {
  /** @type {import("./call/index.js").Call | undefined} */
  call;
  /** When either last spoke. */
  spokeAt = -Infinity;
  /** It is on while the voices are recorded. */
  light = el("p", { class: "link-mark recording", role: "status", hidden: true });

  #link;
  #hooks;
  /** @type {Line | undefined} */
  #line;
  /** @type {Promise<typeof import("./call/index.js")> | undefined} */
  #fetching;
  /** @type {Slots} */
  #slots = {};
  /** @type {Voices | undefined} */
  #voices;
  /** @type {import("./voices/index.js").TapeDeck | undefined} */
  #deck;
  #metering = 0;
  #hushed = false;
  /** The game in which the mech first saw the pilot. */
  #seenIn = 0;

  #status = el("p");
  #note = el("p", { class: "small dim" });
  #mine = meter(words.blackbox.MY_LEVEL);
  #theirs = meter(words.blackbox.THEIR_LEVEL);
  #meters = el("div", { class: "levels", "aria-hidden": true }, this.#mine, this.#theirs);
  #controls = list(el("div", { class: "row" }), (/** @type {Control} */ each) =>
    this.#button(each),
  );
  #options = button("Comms settings", () => this.call?.openOptions());
  #announce = whenChanged((/** @type {string} */ status) => this.call && announce(status));

  #element = el(
    "section",
    { class: "comms", "aria-label": "Comms" },
    this.#status,
    this.#meters,
    el("div", { class: "pairs" }, this.#controls, this.#options),
    this.#note,
  );

  /**
   * @param {import("../client/client.js").Client} link A seat's, or a headset's.
   * @param {{room: () => DOMRect | undefined, levels?: (levels: Levels) => void,
   *   send?: (command: object) => unknown,
   *   recorded?: (piece: import("wire/keepsake").Piece) => void}} hooks
   *   `room` makes way for the first sight of the pilot.
   */
  constructor(link, hooks) {
    this.#link = link;
    this.#hooks = hooks;
  }

  /**
   * Call it first with each new script: a cut must not wait.
   * @param {{line?: Line, voices?: Voices}} script
   */
  follow({ line, voices }, fresh = false) {
    [this.#line, this.#voices] = [line, voices];
    if (voices && !this.#deck) this.#fetchTheDeck();
    if (line) this.call?.follow(line, fresh);
    else if (this.call && this.call.end.microphone !== "closed") this.call.hangUp();
  }

  draw(slots = this.#slots) {
    this.#slots = slots;
    const [line, end, brief] = [this.#line, this.call?.end ?? CLOSED, !slots.plate];
    const live = end.microphone === "open" || end.microphone === "muted";
    const due = (line?.controls ?? []).filter(
      ({ microphone, camera }) =>
        (microphone?.includes(end.microphone) ?? true) && (camera?.includes(end.camera) ?? true),
    );
    const controls = due.filter((each) => each.brief || !brief);
    // The other is waiting, so a press is likely.
    if (controls.some((each) => each.lit)) this.#fetching ??= load("blackbox/call");
    put(this.#element, line && (slots.plate ?? (controls.length ? slots.brief : undefined)));
    this.#element.className = brief ? "comms brief" : "comms plate column";
    setText(this.#status, line?.status ?? "");
    ink(this.#status, line?.tone ?? "bone");
    this.#announce(line?.shut ? "" : (line?.status ?? ""));
    tell(this.#note, line?.note);
    this.#controls.set(controls.map((each) => ({ ...each, brief: brief ? each.brief : "" })));
    this.#meters.hidden = !live;
    this.#options.hidden = !live || brief;
    this.#keepMetering(live);
    tell(this.light, this.#voices?.light ? words.blackbox.RECORDING : "");
    this.#deck?.follow(this.#voices, this.call);
    if (!this.call) return;
    const picture = (line?.face && slots.face && this.call.picture) || null;
    put(this.call.face.element, picture ? slots.face : undefined);
    this.call.face.show(picture, () => this.#firstSight());
  }

  /** @param {string} errand */
  async press(errand) {
    this.#fetching ??= load("blackbox/call");
    const { Call } = await this.#fetching;
    if (!this.#line) return;
    this.call ??= new Call(this.#link, this.#line, () => this.draw());
    this.call.hush(this.#hushed);
    this.call.press(errand);
  }

  /** Holds the microphone silent while this player's screen speaks. @param {boolean} hushed */
  hush(hushed) {
    this.#hushed = hushed;
    this.call?.hush(hushed);
  }

  destroy() {
    this.#line = this.#voices = undefined;
    this.call?.hangUp();
  }

  async #fetchTheDeck() {
    const { TapeDeck } = await load("blackbox/voices");
    this.#deck ??= new TapeDeck(this.#link, this.#hooks.recorded);
    this.#deck?.follow(this.#voices, this.call);
  }

  /** @param {Control} control */
  #button({ label, errand, send, key, brief, lit, alarm }) {
    const look = { name: label, action: key, lit: lit || alarm, ink: alarm ? "red" : "amber" };
    const press = () => (errand ? this.press(errand) : send && this.#hooks.send?.(send));
    return button(brief || label, press, look);
  }

  #firstSight() {
    if (!this.#line?.face || this.#seenIn === this.#line.game) return;
    // A headset's page may be behind its window, and the moment waits to be seen.
    if (document.hidden) {
      document.addEventListener("visibilitychange", () => this.#firstSight(), { once: true });
      return;
    }
    this.#seenIn = this.#line.game;
    const room = this.#hooks.room();
    if (room) this.call?.face.loom(room);
  }

  /** @param {boolean} live */
  #keepMetering(live) {
    if (live === Boolean(this.#metering)) return;
    clearInterval(this.#metering);
    this.#metering = live ? setInterval(() => this.#measure(), METER_MS) : 0;
    this.spokeAt = -Infinity; // So that the sound of the cut is not ducked.
    this.#measure();
  }

  #measure() {
    const levels = this.call?.levels;
    const [mine, theirs] = [stepsOf(levels?.mine), stepsOf(levels?.theirs)];
    if (Math.max(mine, theirs) >= SPEECH_STEPS) this.spokeAt = performance.now();
    const speech = performance.now() - this.spokeAt < BREATH_MS;
    this.#mine.set(mine);
    this.#theirs.set(theirs);
    speaker.duck(speech);
    this.#hooks.levels?.({ mine, theirs, speech });
  }
}

/** With no slot, it is taken away. @param {HTMLElement} element @param {HTMLElement} [slot] */
function put(element, slot) {
  if (!slot) element.remove();
  else if (element.parentElement !== slot) slot.append(element);
}

function stepsOf(level = 0) {
  return Math.round(STEPS * Math.max(1 + (20 * Math.log10(level)) / RANGE_DB, 0));
}

/** Its bar moves by an animation, which changes nothing in the document. @param {string} name */
function meter(name) {
  const bar = el("i");
  const set = whenChanged((/** @type {number} */ steps) => {
    const clipPath = `inset(0 ${100 - (100 * steps) / STEPS}% 0 0)`;
    bar.animate({ clipPath }, { fill: "forwards" });
  });
  const label = el("span", { class: "caption" }, name);
  return Object.assign(el("div", { class: "level" }, label, el("b", {}, bar)), { set });
}
