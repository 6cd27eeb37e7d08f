// Shows the scene that a script calls for, keeps it in step with time, and carries out its acts.

import { copy, recall, remember } from "../kit/device.js";
import { el, interrupt, notice } from "../kit/dom.js";
import { words } from "../kit/facts.js";
import { whenChanged } from "../kit/list.js";
import { speaker } from "../kit/speaker.js";
import { Dealer } from "./dealer.js";
import { buzz } from "./narrator.js";
import { Prompter } from "./prompter.js";
import { cueLine, inThisGame } from "./props.js";

/** @import {Act, Deck, Scene, Script} from "wire/script" */
/** @import {Drawing, Drawings} from "./props.js" */
/** @import {Prompt} from "./prompter.js" */

const WILL_NOT_COPY = "This browser would not copy it. Try another.";

const seenPrompts = () => recall("promptsSeen", "").split("\n").filter(Boolean);

export class Stage {
  /** The screen has stopped by itself, with no word from the relay. */
  unlinked = false;

  #seat;
  #drawings;
  #hooks;
  #prompter = new Prompter();
  #dealer = new Dealer(seenPrompts());
  #boards = el("div", { class: "boards", tabindex: 0 });
  #cue = cueLine((act) => this.press(act));
  /** @type {Map<Drawings[string], Drawing>} */
  #made = new Map();
  /** @type {Drawing | undefined} */
  #showing;
  /** @type {Scene | null} */
  #drawn = null;
  /** @type {HTMLElement | null | undefined} */
  #keyboard;
  #phase = "";
  #panelHidden = false;
  #alarm = 0;
  /** What is new is at the top of a scene, wherever the player had scrolled to. */
  #turnTo = whenChanged(() => this.#boards.scrollTo(0, 0));

  /**
   * @param {import("../games.js").Seat} seat @param {Drawings} drawings
   * @param {{prompted: (prompt: Prompt) => void, errand: (act: Act) => void,
   *   prompting?: boolean}} hooks
   */
  constructor(seat, drawings, hooks) {
    this.#seat = seat;
    this.#drawings = drawings;
    this.#hooks = hooks;
    this.parts = [this.#boards, this.#cue];
  }

  /** @returns {Script} */
  get script() {
    return this.#seat.script;
  }

  /** The countdown, if this seat may know it. */
  get left() {
    const { deadline, left_ms } = this.script;
    return deadline === undefined ? (left_ms ?? null) : Math.max(this.#seat.until(deadline), 0);
  }

  get #placeKey() {
    return inThisGame(this.#seat, "place");
  }

  get slots() {
    return this.#showing?.slots;
  }

  get canvas() {
    return this.#showing?.canvas?.();
  }

  /** There is a new script. What was `missed` while away is not played. */
  refresh(missed = false) {
    if (this.#phase === "ended" && this.script.phase === "lobby") {
      this.#discardScenes();
      this.#dealer = new Dealer(this.#dealer.seen);
    }
    if (!this.#phase) this.#prompter.place = recall(this.#placeKey, this.#prompter.place);
    this.#phase = this.script.phase;
    this.#drawn = null;
    this.follow(missed);
  }

  follow(missed = false) {
    const { left, script } = this;
    const prompt = this.#prompter.prompt(script, performance.now(), left, this.unlinked, missed);
    const wanted = this.#hooks.prompting && !prompt.cue.text && recall("prompts", true);
    const deck = wanted ? prompt.scene.deck : undefined;
    this.#setAlarm(left, Math.min(prompt.waitMs ?? Infinity, this.#deal(deck) ?? Infinity));
    const { place } = this.#prompter;
    if (script.phase === "ended") remember(this.#placeKey, place);
    this.#turnTo([place.topic, place.chosen]);
    if (prompt.scene !== this.#drawn) this.#draw(prompt.scene);
    this.#showing?.tick?.(left);
    const acts = [deck?.ask ?? [], prompt.acts].flat().map((act) => this.#labelled(act));
    const suggestion = deck ? this.#dealer.showing : null;
    this.#cue.set(prompt.cue, this.#showing?.amend?.(acts) ?? acts, suggestion);
    for (const { sound } of prompt.happenings) {
      speaker.play(sound);
      buzz(sound);
    }
    if (prompt.scene.hum) speaker.loop("hum");
    else speaker.stop("hum");
    this.#hooks.prompted(prompt);
    if (prompt.overdue?.send) this.#seat.insist(prompt.overdue.send);
  }

  /** @param {Act} act */
  press(act) {
    if (this.#showing?.handIn?.() === false) return;
    interrupt();
    if (act.send) this.#seat.send(act.send);
    if (act.copy) notice(copy(act.copy) ? words.blackbox.COPIED : WILL_NOT_COPY);
    if (act.choose !== undefined) {
      this.#prompter.choose(act.choose);
      this.follow();
    }
    if (act.errand === "hide_panel") {
      this.#panelHidden = !this.#panelHidden;
      this.refresh();
    } else if (act.errand === "prompt") {
      this.#dealer.ask();
      this.follow();
    } else if (act.errand) this.#hooks.errand(act);
  }

  hearSpeech() {
    this.#dealer.hearSpeech(performance.now());
  }

  /** A digit goes into the roll's box, wherever a click has left the focus. */
  steer(/** @type {KeyboardEvent} */ { key, target }) {
    const inAnotherBox = target instanceof Element && target.matches("input, textarea");
    if (/^\d$/.test(key) && !inAnotherBox && this.script.roll_prompt) this.#keyboard?.focus();
  }

  destroy() {
    clearTimeout(this.#alarm);
    this.#discardScenes();
  }

  /** Gives the wait until the dealer has something new. @param {Deck | undefined} deck */
  #deal(deck) {
    const { seen } = this.#dealer;
    // A screen that is off would use prompts up unseen.
    const wait = this.#dealer.follow(document.hidden ? undefined : deck, performance.now());
    if (this.#dealer.seen !== seen) remember("promptsSeen", this.#dealer.seen.join("\n"));
    return wait;
  }

  /** @param {Act} act */
  #labelled(act) {
    return act.errand === "hide_panel" && this.#panelHidden ? { ...act, label: "Show panel" } : act;
  }

  /** @param {Scene} scene */
  #draw(scene) {
    this.#drawn = scene;
    const drawing = this.#drawingFor(scene);
    if (drawing !== this.#showing) {
      this.#showing?.hide?.();
      this.#boards.replaceChildren(drawing?.element ?? "");
      this.#boards.scrollTop = 0;
      this.#showing = drawing;
    }
    const { bay } = scene;
    const hidden = this.#panelHidden && bay?.kind === "panel";
    drawing?.draw(this.script, hidden ? { ...scene, bay: { ...bay, kind: "dark" } } : scene);
    const keyboard = drawing?.keyboard?.();
    if (keyboard !== this.#keyboard) (keyboard ?? this.#boards).focus({ preventScroll: true });
    this.#keyboard = keyboard;
  }

  /** Made when first wanted. The scene called `silence` has none. @param {Scene} scene */
  #drawingFor({ kind }) {
    const make = this.#drawings[kind];
    if (make && !this.#made.has(make)) {
      const press = (/** @type {Act} */ act) => this.press(act);
      this.#made.set(make, make({ seat: this.#seat, press, amended: () => this.follow() }));
    }
    return this.#made.get(make);
  }

  /** So that nothing of one game shows in the next. */
  #discardScenes() {
    for (const drawing of this.#made.values()) drawing.destroy?.();
    this.#made.clear();
  }

  /**
   * For when the digits next turn. Nothing ticks for a seat with no deadline (BB-6).
   * @param {number | null} left @param {number} waitMs
   */
  #setAlarm(left, waitMs) {
    const turn = left && this.script.deadline !== undefined ? left % 1000 || 1000 : Infinity;
    const wait = Math.min(turn, waitMs);
    clearTimeout(this.#alarm);
    if (wait < Infinity) this.#alarm = setTimeout(() => this.follow(), Math.ceil(wait));
  }
}
