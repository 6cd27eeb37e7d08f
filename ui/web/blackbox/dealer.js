// Deals prompts when they are wanted: the twin of blackbox/games/blackbox/script/dealer.py.

/** @import {Deck} from "wire/script" */

export const SHOWN_MS = 24_000;
const SILENCE_MS = 25_000;
const MOST_REMEMBERED = 200;

/** Each game has a new one. */
export class Dealer {
  showing = "";

  #dealt = 0;
  #asked = false;
  #dealtAt = 0;
  #quietSince = 0;
  /** A silence gets one prompt. If the two stay silent after that, they mean it. */
  #silenceFilled = false;

  /** @param {string[]} seen What this device has shown in any game, with the latest last. */
  constructor(seen = []) {
    this.seen = seen;
  }

  ask() {
    this.#asked = true;
  }

  /** @param {number} now */
  hearSpeech(now) {
    [this.#quietSince, this.#silenceFilled] = [now, false];
  }

  /**
   * Updates `showing`, and gives the wait until it may change. With no deck, none shows.
   * @param {Deck | undefined} deck @param {number} now
   */
  follow(deck, now) {
    if (this.showing || !deck?.listening) this.#quietSince = now;
    if (!deck || now - this.#dealtAt >= SHOWN_MS) this.showing = "";
    if (!deck) return null;
    const silent = now - this.#quietSince >= SILENCE_MS && !this.#silenceFilled;
    if (this.#asked || silent || !this.#dealt) {
      this.#deal(deck);
      [this.#dealtAt, this.#asked, this.#silenceFilled] = [now, false, silent];
    }
    if (this.showing) return this.#dealtAt + SHOWN_MS - now;
    if (!deck.listening) return null;
    return this.#silenceFilled ? SILENCE_MS : this.#quietSince + SILENCE_MS - now;
  }

  /** From the pile whose turn it is, or the next that has one unseen, or the longest ago. */
  #deal(/** @type {Deck} */ { piles, turns }) {
    const turn = turns[Math.min(this.#dealt, turns.length - 1)];
    const prompts = [...piles.slice(turn), ...piles.slice(0, turn)].flat();
    const unseen = prompts.find((each) => !this.seen.includes(each));
    this.showing = unseen ?? this.seen.find((each) => prompts.includes(each)) ?? "";
    this.#dealt += 1;
    const others = this.seen.filter((each) => each !== this.showing);
    this.seen = [...others, this.showing].slice(-MOST_REMEMBERED);
  }
}
