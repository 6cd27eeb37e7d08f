// What a new view brings: lines to announce, one sound, and moments that wait to be read aloud.
// ui/table/news.py is its twin, and both pass tests/ui/table/cases.json.

/** @import {Moment, Script, View} from "./view.js" */

export class News {
  #view;
  told = "";
  sound = "";
  /** @type {Moment[]} */
  moments = [];

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
  }

  /**
   * The GM's log and the players' are numbered apart, so a move between them brings none.
   * @param {View} view @param {Script} script
   */
  follow(view, script) {
    const sameLog = view.gm === this.#view.gm;
    const heard = (sameLog ? this.#view : view).log.at(-1)?.number ?? 0;
    const waiting = sameLog ? this.moments.map(({ number }) => number) : [];
    const lines = view.log.filter(({ number }) => number > heard);
    this.#view = view;
    this.told = lines.map(({ text }) => text).join(". ");
    this.sound = script.sounds.find(({ number }) => number > heard)?.cue ?? "";
    this.moments = script.moments.filter(
      ({ number }) => number > heard || waiting.includes(number),
    );
  }
}
