// A live game of Blackbox: the stage, and all that stays around it.

import { linkOf } from "../client/invite.js";
import { keepAwake } from "../kit/awake.js";
import { button } from "../kit/buttons.js";
import { copy, load } from "../kit/device.js";
import { el, notice, setText } from "../kit/dom.js";
import { format, words } from "../kit/facts.js";
import { hotkey } from "../kit/keys.js";
import { openSettings, SETTING_CHANGED } from "../kit/settings.js";
import { closeSheets } from "../kit/sheet.js";
import { Comms } from "./comms.js";
import { lobby } from "./lobby.js";
import { readAloud } from "./narrator.js";
import { spokenTime } from "./prompter.js";
import { tell } from "./props.js";
import { Stage } from "./stage.js";

/** @import {Seat} from "../games.js" */
/** @typedef {typeof import("./play/index.js")} Play */

/** This long after "No link" is shown, the relay will have paused the game (BB-23). */
const ADRIFT_MS = 7000;

/** @param {HTMLElement} root @param {Seat} seat */
export function mount(root, seat) {
  return new Game(root, seat);
}

class Game {
  #root;
  #seat;
  #stage;
  #comms;
  #life = new AbortController();
  /** @type {import("./props.js").Drawings} */
  #drawings = { lobby: (props) => lobby(props, () => this.#rehearse()) };
  /** @type {Promise<Play>} What the lobby does not need is fetched after it. */
  #play = load("blackbox/play");
  /** @type {InstanceType<Play["Recorder"]> | undefined} */
  #recorder;
  /** @type {Play["projector"] | undefined} */
  #projector;
  /** @type {(() => void) | undefined} */
  #endRehearsal;
  #phase = "";
  /** Paused on this screen, before the relay has said so or been able to. */
  #halted = false;
  #adrift = false;
  #drifting = 0;

  #unit = el("span");
  #subject = el("span", { class: "subject" });
  #briefComms = el("div", { class: "slot" });
  #link = el("p", { class: "link-mark", role: "status" });
  #watching = el("p", { class: "link-mark", role: "status" });
  #settings = button("Settings", openSettings, { action: "settings", bare: true });
  #pause = button("Pause", () => this.#halt(), { action: "pause" });
  #leave = button("Leave", () => this.#seat.leave(), { bare: true });
  #screen;

  /** @param {HTMLElement} root @param {Seat} seat */
  constructor(root, seat) {
    this.#root = root;
    this.#seat = seat;
    this.#comms = new Comms(seat, {
      room: () => this.#projector?.makeWay(this.#stage.canvas),
      levels: ({ speech }) => speech && this.#stage.hearSpeech(),
      send: (command) => seat.send(command),
    });
    this.#stage = new Stage(seat, this.#drawings, {
      prompting: true,
      prompted: ({ scene, happenings }) => {
        this.#dress(scene);
        this.#projector?.follow(happenings, scene, this.#stage.canvas);
      },
      errand: (act) => this.#runErrand(act),
    });
    const heading = el("h1", { class: "caption" }, this.#unit, this.#subject);
    const marks = [this.#watching, this.#link, this.#comms.light, this.#briefComms];
    const controls = [...marks, this.#settings, this.#pause, this.#leave];
    const header = el("header", {}, heading, ...controls);
    this.#screen = el("div", { class: "blackbox" }, header, ...this.#stage.parts);
    root.append(this.#screen);
    hotkey(this.#screen, "blackbox.time", () => this.#readTheTime());

    const { signal } = this.#life;
    seat.hearers.add((message) => this.#comms.call?.told(message));
    document.addEventListener("visibilitychange", () => this.#stage.follow(true), { signal });
    readAloud((hushed) => this.#comms.hush(hushed), signal);
    addEventListener(SETTING_CHANGED, () => this.#stage.follow(), { signal });
    addEventListener("keydown", (event) => this.#stage.steer(event), { capture: true, signal });
    this.#play.then((play) => {
      if (signal.aborted) return;
      const recorder = new play.Recorder(seat);
      Object.assign(this.#drawings, play.DRAWINGS);
      this.#drawings.debrief = (props) => play.debrief(props, recorder);
      this.#drawings.card = (props) => play.card(props, recorder);
      this.#recorder = recorder;
      this.#projector = play.projector;
      this.#stage.refresh();
    });
  }

  update() {
    this.#comms.follow(this.#seat.script, this.#seat.fresh);
    const lost = Boolean(this.#seat.trouble);
    if (!lost) {
      clearTimeout(this.#drifting);
      [this.#adrift, this.#drifting] = [false, 0];
    }
    if (lost) this.#drifting ||= setTimeout(() => this.#drift(), ADRIFT_MS);
    this.#stage.unlinked = this.#halted || this.#adrift || (lost && this.#seat.view.paused);
    this.#stage.refresh(this.#seat.fresh);
  }

  destroy() {
    this.#life.abort();
    this.#comms.destroy();
    this.#endRehearsal?.();
    this.#stage.destroy();
    this.#projector?.stop();
    clearTimeout(this.#drifting);
    document.title = "Blackbox";
    document.documentElement.classList.remove("dark");
  }

  /** @param {import("./script.js").Scene} scene */
  #dress(scene) {
    const { script } = this.#stage;
    const [unit, subject] = (scene.heading || "Blackbox").split(" // ");
    setText(this.#unit, unit);
    tell(this.#subject, subject && ` // ${subject}`);
    tell(this.#link, this.#seat.trouble ? "No link" : script.absence);
    tell(this.#watching, script.watching);
    this.#link.classList.toggle("lost", Boolean(this.#seat.trouble));
    this.#settings.hidden = Boolean(scene.dark); // Beside "mute your call", its mute would mislead.
    this.#pause.hidden = script.phase !== "running" || scene.kind === "pause";
    this.#leave.hidden = script.phase !== "lobby";
    document.documentElement.classList.toggle("dark", Boolean(scene.dark));
    document.title = script.needed ? `● ${script.needed} - Blackbox` : "Blackbox";
    const { plate, face } = this.#stage.slots ?? {};
    const brief = this.#briefComms;
    this.#comms.draw({ plate: script.line?.in_full ? plate : undefined, brief, face });
    this.#recorder?.follow();
    if (script.phase !== this.#phase) {
      this.#phase = script.phase;
      closeSheets(); // Nobody misses the start, or zero, behind a menu.
      this.#endRehearsal?.();
      keepAwake(script.phase !== "ended");
    }
  }

  /** @param {import("./script.js").Act} act */
  #runErrand(act) {
    const form = /^(audience|stream)_link$/.exec(act.errand ?? "")?.[1];
    if (form) {
      const link = linkOf({ relay: this.#seat.address.relay, code: this.#seat.view.audience.code });
      notice(copy(`${link}#${form}`) ? words.seats.AUDIENCE_LINK_COPIED : `${link}#${form}`);
    } else if (act.errand === "leave") this.#seat.leave();
    else this.#recorder?.save(act);
  }

  async #halt() {
    this.#halted = true;
    this.update();
    await this.#seat.insist({ type: "pause" });
    this.#halted = false;
    if (!this.#life.signal.aborted) this.update();
  }

  #drift() {
    this.#adrift = true;
    this.update();
  }

  async #rehearse() {
    const play = await this.#play;
    this.#endRehearsal?.();
    this.#endRehearsal = play.rehearse(this.#seat, this.#root, this.#screen);
  }

  #readTheTime() {
    if (this.#phase !== "running") return;
    const { left } = this.#stage;
    if (left === null) notice(words.blackbox.NO_CLOCK);
    else notice(format(words.blackbox.TIME_LEFT, { time: spokenTime(left) }));
  }
}
