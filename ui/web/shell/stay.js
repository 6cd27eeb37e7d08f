// One stay at a table, from the first message to standing up: the twin of ui/shell/open_table.py.

import { Client } from "../client/client.js";
import { newToken } from "../client/invite.js";
import { folderOf, UNDERSTANDS } from "../games.js";
import { keepAwake } from "../kit/awake.js";
import { load } from "../kit/device.js";
import { el, notice, placeOverlay, withdraw } from "../kit/dom.js";
import { whenChanged } from "../kit/list.js";
import { speaker } from "../kit/speaker.js";
import * as door from "./door.js";
import { showKnocks, showWaiting } from "./knocks.js";
import { catchBack, followTheScreen } from "./phone.js";
import { explain, reloadIfOutdated } from "./relay.js";
import { Seat } from "./seat.js";
import { findTicket, keepTicket, noteLastRoom, noteTable, tearUpTicket } from "./tickets.js";

const NOT_SAVED = "This browser will not save your seat, so keep this tab open.";
const NO_SOUND = "Touch the screen, or press a key, to turn the sound on.";
/** After these the token is worth nothing, and a reload should stop at the door. */
const HOLDS_NO_SEAT = ["room_full", "turned_away", "no_answer", "room_deleted"];
/** The lobby and the first pings have the line to themselves for this long. */
const BEFORE_SOUNDS_MS = 2500;

/** @typedef {{code: string, message: string}} Ending The message is empty if the player left. */

export class Stay {
  /** @type {import("../games.js").Mounted | undefined} */
  #mounted;
  /** @type {Set<(signal: any) => void>} */
  #signals = new Set();
  #over = new AbortController();
  #seated = false;
  #ticket;
  #saved;
  #link;
  #seat;
  #onEnd;
  #list = whenChanged(([listing, seat]) => {
    const [{ code }, { game, invite }] = [this.#ticket, this.#seat];
    const relay = invite.slice(0, -`/rooms/${code}`.length);
    if (listing) noteTable(code, { ...listing, relay, code, game, seat, used: Date.now() });
  });

  /**
   * @param {string} invite @param {import("../client/client.js").Message} hello
   * @param {(ending: Ending) => void} onEnd
   */
  constructor(invite, hello, onEnd) {
    const code = invite.slice(-8);
    const token = findTicket(code)?.token ?? newToken();
    this.#ticket = { code, token };
    this.#saved = keepTicket(this.#ticket);
    this.#onEnd = onEnd;
    this.#link = new Client(
      invite,
      { ...hello, token, understands: ["knock", ...UNDERSTANDS] },
      {
        changed: (fresh) => this.#changed(fresh),
        told: (message) => this.#told(message),
        gaveUp: (refusal) => this.#gaveUp(refusal),
      },
    );
    this.#seat = new Seat(this.#link, invite, token, this.#signals, () => this.#leave());
    followTheScreen(this.#link, this.#over.signal);
    keepAwake(true); // Now, within the tap, since Safari grants it only then.
  }

  /** @param {boolean} fresh */
  #changed(fresh) {
    this.#seat.fresh = fresh;
    if (!this.#seated) this.#sitDown();
    else if (fresh) reloadIfOutdated();
    this.#list([this.#seat.view.listing, this.#seat.name]);
    this.#mounted?.update();
    placeOverlay();
  }

  /** @param {import("../client/client.js").Message} message */
  #told({ type, signal, knocks, text, message }) {
    if (type === "signal") for (const hear of this.#signals) hear(signal);
    else if (type === "knocks") showKnocks(knocks, (command) => this.#seat.send(command));
    else if (type === "knocking") showWaiting(text, () => this.#leave());
    else if (type === "warned") notice(message);
  }

  async #sitDown() {
    this.#seated = true;
    history.replaceState(history.state, "", this.#seat.invite);
    noteLastRoom(this.#ticket.code);
    const folder = folderOf(this.#seat.game);
    const screens = await load(folder);
    if (!this.#over.signal.aborted) this.#mount(folder, screens);
  }

  /** @param {string} folder @param {import("../games.js").Screens} screens */
  #mount(folder, screens) {
    const stage = el("div", { class: "stage" });
    door.show(stage);
    document.body.dataset.keys = folder;
    this.#seat.fresh = true;
    this.#mounted = screens.mount(stage, this.#seat);
    this.#mounted.update();
    catchBack(this.#over.signal);
    setTimeout(() => speaker.prepare(), BEFORE_SOUNDS_MS);
    if (!this.#saved) notice(NOT_SAVED);
    else if (speaker.locked) notice(NO_SOUND);
    for (const touch of ["click", "keydown"]) {
      addEventListener(touch, () => withdraw(NO_SOUND), { once: true });
    }
  }

  #leave() {
    keepTicket({ ...this.#ticket, left: true });
    this.#stand();
    this.#onEnd({ code: "left", message: "" });
  }

  /** @param {import("../client/client.js").Refusal} refusal */
  async #gaveUp(refusal) {
    if (HOLDS_NO_SEAT.includes(refusal.code)) tearUpTicket(this.#ticket.code);
    this.#stand();
    this.#onEnd({ code: refusal.code, message: await explain(refusal) });
  }

  #stand() {
    this.#over.abort();
    this.#link.close();
    this.#mounted?.destroy();
    showKnocks([], () => {});
    speaker.stopAll();
    keepAwake(false);
  }
}
