// What a new view brings: lines to announce, one sound, and moments that wait to be read aloud.
// ui/table/news.py is its twin, and both pass tests/ui/table/cases.json.

/** @import {GreatMoment, Script, View} from "wire/table" */

export class News {
  #view;
  told = "";
  sound = "";
  /** @type {GreatMoment[]} */
  moments = [];
  /** @type {import("wire/table").LogLine[]} */
  lines = [];

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
  }

  /**
   * A GM's, a player's and a watcher's logs are numbered apart, so a move brings none.
   * @param {View} view @param {Script} script
   */
  follow(view, script) {
    const sameLog = view.gm === this.#view.gm && view.may_roll === this.#view.may_roll;
    const heard = (sameLog ? this.#view : view).log.at(-1)?.number ?? 0;
    const waiting = sameLog ? this.moments.map(({ number }) => number) : [];
    const lines = view.log.filter(({ number }) => number > heard);
    [this.#view, this.lines] = [view, lines];
    this.told = lines.map(({ text }) => text).join(". ");
    this.sound = script.sounds.find(({ number }) => number > heard)?.cue ?? "";
    this.moments = script.moments.filter(
      ({ number }) => number > heard || waiting.includes(number),
    );
  }
}
