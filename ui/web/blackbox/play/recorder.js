// Fetches what is kept of a finished game as soon as there is any, since the host may soon be gone.

import { saveFile } from "../../kit/device.js";
import { notice } from "../../kit/dom.js";
import { whenChanged } from "../../kit/list.js";

/** @import {Seat} from "../../games.js" */
/**
 * @typedef {{file_name: string, html: string, hindsight: {caption: string, lines: string[]}[]}}
 *   Keepsake
 */

/** @type {WeakMap<Seat, Promise<Keepsake | null>>} */
const keepsakes = new WeakMap();

/** Of the last game that was finished at this table. @param {Seat} seat */
export function keepsakeOf(seat) {
  return keepsakes.get(seat) ?? askForKeepsake(seat);
}

export class Recorder {
  #seat;
  /** @type {Promise<object | null> | undefined} */
  #recording;
  /** Again whenever last words have been added. */
  #fetch = whenChanged(() => {
    this.#recording = this.#seat.fetchRecording();
    keepsakes.set(this.#seat, askForKeepsake(this.#seat));
  });

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  follow() {
    const { phase, finished_games, last_words } = this.#seat.script;
    if (phase === "ended") this.#fetch([finished_games, last_words?.letters]);
  }

  /** @param {string} errand */
  async save(errand) {
    if (this.#seat.trouble) notice("It will be saved as soon as it has reached this screen.");
    // Their last words may have come while this screen was off, and the lobby before it woke.
    else if (this.#seat.script.phase === "lobby") keepsakes.delete(this.#seat);
    const keepsake = await keepsakeOf(this.#seat);
    if (!keepsake) return;
    if (errand === "keepsake") saveFile(keepsake.file_name, keepsake.html, "text/html");
    else {
      const recording = await this.#recording;
      if (!recording) return;
      saveFile(keepsake.file_name.replace(/html$/, "json"), JSON.stringify(recording));
    }
    notice(errand === "keepsake" ? "Saved." : "Saved. The desktop program can replay it.");
  }
}

/** @param {Seat} seat @returns {Promise<Keepsake | null>} */
function askForKeepsake(seat) {
  const now = new Date();
  const onTheWall = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return seat.ask({ type: "make_keepsake", played: onTheWall.toISOString().slice(0, 19) });
}
