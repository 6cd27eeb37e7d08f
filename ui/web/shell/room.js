// One room, from its door to a game's screens and back.

import { folderOf, UNDERSTANDS } from "../games.js";
import { button } from "../kit/buttons.js";
import { facts, keepAwake, load } from "../kit/device.js";
import { el, notice } from "../kit/dom.js";
import { speaker } from "../kit/speaker.js";
import { newToken, readToken } from "../link/invite.js";
import { Link } from "../link/link.js";
import * as door from "./door.js";
import { catchBack, followTheScreen } from "./phone.js";
import { explain, reloadIfOutdated } from "./relay.js";
import { Seat } from "./seat.js";
import { findTicket, keepTicket, noteLastRoom, tearUpTicket } from "./tickets.js";

const CUT_SHORT = "This seat link has lost its end. Copy the whole of it, or scan its code again.";
const NOT_SAVED = "This browser will not save your seat, so keep this tab open.";
const NOT_LOADED = "The game did not load. Check your connection, and try again.";
const NO_SCREENS = "This game needs the desktop program. Your seat is kept for you.";

export class Room {
  #relay;
  #code;
  #invite;

  /** @param {string} relay @param {string} code */
  constructor(relay, code) {
    this.#relay = relay;
    this.#code = code;
    this.#invite = `${relay}/rooms/${code}`;
  }

  /** Only a player who has a seat goes straight in: chat programs open links to preview them. */
  async arrive() {
    const token = readToken(location.hash);
    history.replaceState(history.state, "", this.#invite);
    if (token) keepTicket({ code: this.#code, token });
    const ticket = findTicket(this.#code);
    if (token === "") return this.#showDoor(CUT_SHORT);
    if (!ticket || ticket.left) return this.#showDoor();
    door.showDoor([el("p", { class: "dim" }, "Going back to your seat…")]);
    const problem = await this.#sit({ type: "join" });
    if (problem) this.#showDoor(problem);
  }

  /** Opens the room. The result is what went wrong, or "". @param {object} opening */
  host(opening, /** @type {string} */ name) {
    return this.#sit({ type: "create", ...opening, name });
  }

  /** @param {string} [problem] */
  #showDoor(problem) {
    const join = async () => {
      if (take.disabled) return;
      take.set({ disabled: true, detail: "Connecting…" });
      said.say("");
      said.say(await this.#sit({ type: "join", name: name.value.trim() || undefined }));
      take.set({ disabled: false, detail: "" });
    };
    const said = door.complaint(problem);
    const name = door.nameField(join);
    const take = button("Take your seat", join, { lit: true, action: "act" });
    const been = problem || findTicket(this.#code);
    const elsewhere = () => location.assign(`${this.#relay}/`);
    door.showDoor(
      door.premise(),
      door.smallPrint(),
      said,
      name,
      take,
      been && facts.anyoneMayHost && button("Another game", elsewhere),
      door.footer(door.desktopButton(this.#invite)),
    );
  }

  /**
   * Resolves with "" once the game is on screen, or with what went wrong before then.
   * @param {import("../link/link.js").Message} hello @returns {Promise<string>}
   */
  #sit(hello) {
    const code = this.#code;
    const token = findTicket(code)?.token ?? newToken();
    const saved = keepTicket({ code, token });
    /** @type {import("../games.js").Mounted | undefined} */
    let mounted;
    /** @type {Set<(signal: any) => void>} */
    const signals = new Set();
    const sitting = new AbortController();

    return new Promise((resolve) => {
      /** @param {Promise<string> | string} why */
      const stand = async (why) => {
        if (sitting.signal.aborted) return;
        sitting.abort();
        link.close();
        mounted?.destroy();
        speaker.stopAll();
        keepAwake(false);
        if (mounted) this.#showDoor(await why);
        else resolve(why);
      };

      const mount = async () => {
        history.replaceState(history.state, "", this.#invite);
        noteLastRoom(code);
        const folder = folderOf(link.game);
        if (!facts.modules[folder]) {
          door.showDoor([el("p", {}, NO_SCREENS)], ...door.desktopSteps(seat.seatLink));
          return stand("");
        }
        /** @type {import("../games.js").Screens | null} */
        const screens = await load(folder).catch(() => null);
        if (sitting.signal.aborted) return;
        if (!screens) return stand(reloadIfOutdated().then(() => NOT_LOADED));
        const stage = el("div", { class: "stage" });
        door.show(stage);
        document.body.dataset.keys = folder;
        seat.fresh = true;
        mounted = screens.mount(stage, seat);
        mounted.update();
        catchBack(sitting.signal);
        speaker.prepare();
        if (!saved) notice(NOT_SAVED);
        resolve("");
      };

      let connections = 0;
      const link = new Link(
        this.#invite,
        { ...hello, token, understands: UNDERSTANDS },
        {
          changed(fresh) {
            seat.fresh = fresh;
            if (fresh) (connections++ === 0 ? mount : reloadIfOutdated)();
            mounted?.update();
          },
          told({ type, signal }) {
            if (type === "signal") for (const hear of signals) hear(signal);
          },
          gaveUp(refusal) {
            if (refusal.code === "no_such_room") tearUpTicket(code);
            stand(explain(refusal));
          },
        },
      );
      const seat = new Seat(link, this.#invite, token, signals, () => {
        keepTicket({ code, token, left: true });
        stand("");
      });
      followTheScreen(link, sitting.signal);
    });
  }
}
