// The headset: a page that carries the voice and the camera for a seat in the window.
//
// Its key gives it the script's `line` and nothing else, so it cannot play. It and its window pass
// asides through the relay: the window's presses one way, and the levels the other.

import { Client } from "../../client/client.js";
import { keepAwake } from "../../kit/awake.js";
import { el } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { whenChanged } from "../../kit/list.js";
import { complaint, show, showForm } from "../../shell/form.js";
import { explain } from "../../shell/relay.js";
import { Comms } from "../comms.js";
import { tell } from "../props.js";

const WHAT_IT_IS =
  "This page carries your voice, and the camera. Leave it open, and play in the Blackbox window.";
const CUT = words.blackbox.DEAD_LINE;
const LEFT = "The window has left the table, so this headset is closed.";

/** @param {string} invite @param {string} key */
export function wear(invite, key) {
  return new Headset(invite, key);
}

class Headset {
  #link;
  #comms;
  #over = new AbortController();
  #news = el("p", { class: "lead", role: "status" });
  #picture = el("div", { class: "slot face-slot" });
  #plate = el("div", { class: "slot" });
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
    const wire = {
      invite,
      until: link.until.bind(link),
      post: link.post.bind(link),
      get trouble() {
        return link.trouble;
      },
    };
    this.#link = link;
    this.#comms = new Comms(wire, {
      room: () => this.#picture.getBoundingClientRect(),
      levels: whenChanged((levels) => link.post({ type: "aside", aside: { levels } })),
    });
    this.#screen = el(
      "div",
      { class: "blackbox headset" },
      el("h1", { class: "title" }, "Headset"),
      el("p", { class: "dim" }, WHAT_IT_IS),
      this.#news,
      this.#picture,
      this.#plate,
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
    this.#comms.follow(this.#line, fresh);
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
  }

  /** @param {import("../../client/client.js").Message} message */
  #told(message) {
    const errand = message.aside?.errand;
    if (errand === "hang_up") this.#end(LEFT);
    else if (errand) this.#comms.press(errand);
    else this.#comms.told(message);
  }

  /** @param {string} why */
  #end(why) {
    this.#over.abort();
    this.#comms.destroy();
    this.#link.close();
    keepAwake(false);
    showForm("Headset", [complaint(why)]);
  }
}
