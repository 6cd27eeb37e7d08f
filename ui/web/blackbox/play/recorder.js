// Fetches what is kept of a finished game as soon as there is any, since the host may soon be gone.

import { load } from "../../kit/device.js";
import { notice } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { saveFile } from "../../kit/files.js";
import { whenChanged } from "../../kit/list.js";
import { cardFile } from "./card-painter.js";

/** @import {Keepsake} from "wire/keepsake" */
/** @import {Seat} from "../../games.js" */

export class Recorder {
  #seat;
  /** @type {Map<number, Promise<{recording: object, keepsake: Keepsake} | null>>} */
  #games = new Map();
  #renew = whenChanged((/** @type {[number, unknown]} */ [game]) => {
    this.#games.set(game, this.#fetch(game));
  });

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  /** The latest game is fetched again whenever a player may have added to it. */
  follow() {
    const { view, script } = this.#seat;
    const latest = view.games?.at(-1);
    const { written, theirs, kept, sharing } = view.afterword ?? {};
    if (latest) this.#renew([latest.number, [script.phase, written, theirs, kept, sharing]]);
  }

  /** @param {number} game */
  async open(game) {
    if (!(await this.#games.get(game))) this.#games.set(game, this.#fetch(game));
    return this.#games.get(game);
  }

  /** @param {import("wire/script").Act} act */
  async save({ errand, game = 0 }) {
    if (this.#seat.trouble) notice(words.blackbox.ON_ITS_WAY);
    const kept = await this.open(game);
    if (!kept) return;
    const { file_name, html, tape } = kept.keepsake;
    if (errand === "podcast") return (await voices()).offerPodcast(kept.keepsake);
    if (errand === "keepsake" && tape) return (await voices()).saveKeepsake(kept.keepsake);
    if (errand === "keepsake") return saveFile(file_name, html, { type: "text/html" });
    if (errand === "card") {
      const picture = await cardFile(kept.keepsake.card);
      return saveFile(file_name.replace(/html$/, "png"), picture, { type: picture.type });
    }
    const note = "The desktop program can replay it.";
    return saveFile(file_name.replace(/html$/, "json"), JSON.stringify(kept.recording), { note });
  }

  /** @param {number} game */
  async #fetch(game) {
    const recording = await this.#seat.fetchRecording(game);
    if (!recording) return null;
    const played = inThisTimeZone(new Date(recording.played));
    const keepsake = await this.#seat.ask({ type: "make_keepsake", played, game });
    if (keepsake?.tape) voices().then(({ keepBeside }) => keepBeside(keepsake));
    return keepsake && { recording, keepsake };
  }
}

/** @returns {Promise<typeof import("../voices/index.js")>} */
function voices() {
  return load("blackbox/voices");
}

/** As `2027-01-15T20:10:00-05:00`. @param {Date} date */
function inThisTimeZone(date) {
  const ahead = -date.getTimezoneOffset() * 60_000;
  const offset = new Date(Math.abs(ahead)).toISOString().slice(11, 16);
  const onTheWall = new Date(date.getTime() + ahead).toISOString().slice(0, 19);
  return `${onTheWall}${ahead < 0 ? "-" : "+"}${offset}`;
}
