// One visit to a table, from the first message to standing up.

import { folderOf, UNDERSTANDS } from "../games.js";
import { keepAwake } from "../kit/awake.js";
import { load } from "../kit/device.js";
import { el, notice, placeOverlay } from "../kit/dom.js";
import { whenChanged } from "../kit/list.js";
import { speaker } from "../kit/speaker.js";
import { show } from "./form.js";
import { showKnocks, showWaiting } from "./knocks.js";
import { catchBack, followTheScreen } from "./phone.js";
import { explain, reloadIfOutdated } from "./relay.js";
import { Seat } from "./seat.js";
import {
  findTicket,
  keepTicket,
  noteLastRoom,
  noteTable,
  tearUpTicket,
  thisDevice,
} from "./tickets.js";

const NOT_SAVED = "This browser will not save your seat, so keep this tab open.";
const NO_SOUND = "Touch the screen, or press a key, to turn the sound on.";
const SEAT_IS_GONE = ["seat_lost", "unknown_token"];
/** The lobby and the first pings have the line to themselves for this long. */
const BEFORE_SOUNDS_MS = 2500;

/** @typedef {{code: string, message: string}} Ending The message is empty if the player left. */

export class Visit {
  /** @type {import("../games.js").Mounted | undefined} */
  #mounted;
  #over = new AbortController();
  #seated = false;
  /** @type {string[]} These wait for the game's screens, which may be slow to load. */
  #warnings = [];
  #ticket;
  #seat;
  #onEnd;
  #list = whenChanged((listing) => {
    const [{ relay, code }, { game }] = [this.#seat.address, this.#seat];
    noteTable(code, listing && { ...listing, relay, code, game, used: Date.now() });
  });

  /**
   * @param {import("../client/invite.js").Invite} invite
   * @param {import("./tickets.js").Ticket} ticket
   * @param {import("../client/client.js").Message} hello @param {(ending: Ending) => void} onEnd
   */
  constructor(invite, { code, token }, hello, onEnd) {
    const device = thisDevice();
    this.#ticket = { code, token, device };
    this.#onEnd = onEnd;
    this.#seat = new Seat(
      { ...invite, token },
      { ...hello, device, understands: ["knock", ...UNDERSTANDS] },
      {
        changed: (fresh) => this.#changed(fresh),
        told: (message) => this.#told(message),
        gaveUp: (refusal) => this.#gaveUp(refusal),
      },
      () => this.#leave(),
    );
    followTheScreen(this.#seat, this.#over.signal);
    keepAwake(true); // Now, within the tap, since Safari grants it only then.
  }

  /** @param {boolean} fresh */
  #changed(fresh) {
    this.#seat.fresh = fresh;
    if (!this.#seated) this.#sitDown();
    else if (fresh) reloadIfOutdated();
    this.#list(this.#seat.view.listing ?? this.#seat.script?.listing);
    this.#mounted?.update();
    placeOverlay();
  }

  /** @param {import("../client/client.js").Message} news */
  #told(news) {
    const { type, knocks, text, message } = news;
    if (type === "knocks") showKnocks(knocks, (command) => this.#seat.send(command));
    else if (type === "knocking") showWaiting(text, () => this.#leave());
    else if (type === "warned" && this.#mounted) notice(message);
    else if (type === "warned") this.#warnings.push(message);
    else for (const hear of this.#seat.hearers) hear(news);
  }

  async #sitDown() {
    this.#seated = true;
    history.replaceState(history.state, "", this.#seat.invite);
    if (!keepTicket(this.#ticket)) this.#warnings.push(NOT_SAVED);
    noteLastRoom(this.#ticket.code);
    const folder = folderOf(this.#seat.game);
    const screens = await load(folder);
    if (!this.#over.signal.aborted) this.#mount(folder, screens);
  }

  /** @param {string} folder @param {import("../games.js").Screens} screens */
  #mount(folder, screens) {
    const stage = el("div", { class: "stage" });
    show(stage);
    document.body.dataset.keys = folder;
    this.#seat.fresh = true;
    this.#mounted = screens.mount(stage, this.#seat);
    this.#mounted.update();
    catchBack(this.#over.signal);
    setTimeout(() => speaker.prepare(), BEFORE_SOUNDS_MS);
    if (this.#warnings.length) notice([...new Set(this.#warnings)].join(" "));
    else if (speaker.locked) notice(NO_SOUND, () => speaker.locked);
  }

  #leave() {
    if (this.#seated) keepTicket({ ...this.#ticket, left: true });
    this.#stand();
    this.#onEnd({ code: "left", message: "" });
  }

  /** @param {import("../client/client.js").Refusal} refusal */
  async #gaveUp(refusal) {
    const { code, token } = this.#ticket;
    if (findTicket(code)?.token === token) {
      if (refusal.code === "room_deleted") tearUpTicket(code);
      if (SEAT_IS_GONE.includes(refusal.code)) keepTicket({ code, token, unseated: true });
    }
    this.#stand();
    this.#onEnd({ code: refusal.code, message: await explain(refusal) });
  }

  #stand() {
    this.#over.abort();
    this.#mounted?.destroy();
    this.#seat.close();
    showKnocks([], () => {});
    speaker.stopAll();
    keepAwake(false);
  }
}
