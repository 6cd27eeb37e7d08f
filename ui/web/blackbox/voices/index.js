// Records both voices of a call, when the script says so. It is fetched once either player asks.

import { notice } from "../../kit/dom.js";
import { whenChanged } from "../../kit/list.js";
import { Reel } from "./reel.js";
import { checkStore, erase, keep, troubleOf } from "./store.js";

export { Courier } from "./courier.js";
export { offerPodcast, saveKeepsake } from "./saving.js";
export { showShelf } from "./shelf.js";
export { keepBeside } from "./store.js";

/** @import {Call} from "../call/index.js" */
/** @import {Piece} from "wire/keepsake" */
/** @import {LineEnd, Voices} from "wire/script" */

const LOST = "This browser has stopped keeping your voices: its storage is full, or blocked.";

export class TapeDeck {
  #link;
  #recorded;
  /** @type {Call | undefined} */
  #call;
  /** @type {LineEnd["store"]} Why nothing can be kept here. */
  #trouble;
  #mine;
  #theirs;
  #erase = whenChanged((/** @type {string[]} */ tapes) => {
    for (const tape of tapes) erase(tape).catch(() => {}); // A blocked store holds nothing.
  });
  /** The store is tried again whenever another player agrees, in case room has been made. */
  #check = whenChanged(async (/** @type {number} */ _agreed) => {
    this.#report(window.MediaRecorder ? await checkStore() : "blocked");
  });

  /** @param {import("../../client/client.js").Client} link @param {(piece: Piece) => void} [recorded] */
  constructor(link, recorded) {
    this.#link = link;
    this.#recorded = recorded;
    this.#mine = new Reel(link.until.bind(link), (piece) => this.#keep(piece));
    this.#theirs = new Reel(link.until.bind(link), (piece) => this.#keep(piece));
  }

  /** Call it whenever the script or the call changes. @param {Voices} [voices] @param {Call} [call] */
  follow(voices, call) {
    this.#call = call;
    // With no link, the game is about to pause, and no word of a withdrawal could arrive.
    const take = window.MediaRecorder && !this.#link.trouble && voices?.take;
    /** @param {"mine" | "theirs"} whose @param {MediaStreamTrack | null | false} [track] */
    function wanted(whose, track) {
      if (!take || !track) return null;
      const seat = /** @type {Piece["seat"]} */ (take[whose]);
      const label = { tape: voices?.tape ?? "", seat, run: take.run };
      return { track, label, since: take.since };
    }
    this.#mine.follow(wanted("mine", call?.end.microphone === "open" && call.microphone?.track));
    this.#theirs.follow(wanted("theirs", call?.end.hears && call.earpiece.track));
    this.#erase(voices?.erase ?? []);
    if (voices?.agreed) this.#check(voices.agreed);
    this.#report(this.#trouble);
  }

  /** @param {Piece} piece */
  #keep(piece) {
    keep(piece).catch((error) => {
      if (!this.#trouble) notice(LOST);
      this.#report(troubleOf(error));
    });
    this.#recorded?.(piece);
  }

  /** @param {LineEnd["store"]} trouble */
  #report(trouble) {
    this.#trouble = trouble;
    this.#call?.reportStore(trouble);
  }
}
