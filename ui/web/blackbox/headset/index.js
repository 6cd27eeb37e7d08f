// The headset: a page that carries the voice and the camera for a seat in the window.
//
// Its key gives it the script's `line` and nothing else, so it cannot play. It and its window pass
// asides through the relay: the window's presses one way, and the levels the other.

import { Client } from "../../client/client.js";
import { keepAwake } from "../../kit/awake.js";
import { load } from "../../kit/device.js";
import { el } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { whenChanged } from "../../kit/list.js";
import { complaint, show, showForm } from "../../shell/form.js";
import { explain } from "../../shell/relay.js";
import { voicesButton } from "../../shell/voices.js";
import { Comms } from "../comms.js";
import { tell } from "../props.js";

const WHAT_IT_IS =
  "This page carries your voice, and the camera. Leave it open, and play in the Blackbox window.";
const CUT = words.blackbox.DEAD_LINE;
const KEPT_HERE =
  "This page cannot reach the window, so it keeps the voices itself. After the game, save them " +
  "alone, and add that file in the window with Recordings, Open a file.";
const LEFT = "The window has left the table, so this headset is closed.";

export class Headset {
  #link;
  #comms;
  #over = new AbortController();
  #news = el("p", { class: "lead", role: "status" });
  #picture = el("div", { class: "slot face-slot" });
  #plate = el("div", { class: "slot" });
  #keptHere = el("p", { class: "small dim", hidden: true }, KEPT_HERE);
  #shelf = voicesButton();
  /** @type {import("../voices/courier.js").Courier | undefined} */
  #courier;
  #screen;

  /** @param {string} invite @param {string} key */
  constructor(invite, key) {
    const link = new Client(
      invite,
      { type: "join", token: key, understands: ["headset"] },
      {
        changed: (fresh) => this.#changed(fresh),
        told: (message) => this.#told(message),
        gaveUp: async (refusal) => this.#end(await explain(refusal)),
      },
    );
    this.#link = link;
    this.#comms = new Comms(link, {
      recorded: (piece) => this.#courier?.carry(piece),
      room: () => this.#picture.getBoundingClientRect(),
      levels: whenChanged((levels) => link.post({ type: "aside", aside: { levels } })),
    });
    this.#screen = el(
      "div",
      { class: "blackbox headset" },
      el("h1", { class: "title" }, "Headset"),
      el("p", { class: "dim" }, WHAT_IT_IS),
      this.#comms.light,
      this.#news,
      this.#picture,
      this.#plate,
      this.#keptHere,
      this.#shelf,
    );
    const { signal } = this.#over;
    const relink = () => document.hidden || link.distrust(false);
    document.addEventListener("visibilitychange", relink, { signal });
    addEventListener("online", () => link.distrust(false), { signal });
  }

  /** @returns {import("../script.js").Line | undefined} */
  get #line() {
    return this.#link.view.line;
  }

  /** @param {boolean} fresh */
  #changed(fresh) {
    this.#comms.follow(this.#link.view, fresh);
    this.#courier?.follow(this.#link.view.voices?.tape);
    if (!this.#screen.isConnected) {
      show(el("div", { class: "stage" }, this.#screen));
      document.title = "Headset - Blackbox";
      document.body.dataset.keys = "blackbox";
      keepAwake(true);
    }
    this.#draw();
  }

  #draw() {
    const shut = Boolean(this.#line?.shut);
    tell(this.#news, this.#link.trouble ?? (shut ? CUT : ""));
    this.#comms.draw({ plate: shut ? undefined : this.#plate, face: this.#picture });
    this.#keptHere.hidden = !this.#link.view.voices?.agreed || Boolean(this.#courier?.linked);
    this.#shelf.refresh();
    this.#shelf.hidden ||= Boolean(this.#courier?.linked);
  }

  /** @param {import("../../client/client.js").Message} message */
  #told(message) {
    const errand = message.aside?.errand;
    if (errand === "hang_up") this.#end(LEFT);
    else if (message.aside?.hush !== undefined) this.#hush(message.aside.hush);
    else if (message.aside?.intake) this.#carryTo(message.aside.intake);
    else if (errand) this.#comms.press(errand);
    else this.#comms.call?.told(message);
  }

  /** @param {import("../voices/courier.js").Intake} intake */
  async #carryTo(intake) {
    if (matchMedia("(pointer: coarse)").matches) return; // A phone's loopback is not the window's.
    const { Courier } = await load("blackbox/voices");
    this.#courier ??= new Courier(() => this.#draw());
    this.#courier?.aim(intake);
    this.#courier?.follow(this.#link.view.voices?.tape);
  }

  /** The window waits for this answer before it speaks. @param {number} hush 0 ends it. */
  #hush(hush) {
    this.#comms.hush(hush > 0);
    this.#link.post({ type: "aside", aside: { hushed: hush } });
  }

  /** @param {string} why */
  #end(why) {
    this.#over.abort();
    this.#comms.destroy();
    this.#courier?.close();
    this.#link.close();
    keepAwake(false);
    showForm("Headset", [complaint(why)], voicesButton());
  }
}
