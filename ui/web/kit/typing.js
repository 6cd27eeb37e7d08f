// Notices words that were meant for another window. ui/window/keyboard.py is its twin.

/** Another letter, or a space, this soon after a letter is part of a word. */
const BURST_MS = 300;
/** Typing has stopped when this long has passed with no letter. */
const TYPING_MS = 2000;

export class Typing {
  #letter = "";
  #letterAt = Number.NEGATIVE_INFINITY;
  #until = Number.NEGATIVE_INFINITY;

  /** @param {number} at */
  goingOn(at) {
    return at < this.#until;
  }

  /** @param {string} char @param {number} at @param {boolean} ours Whether it is a key just now. */
  hear(char, at, ours) {
    const letter = /\p{L}/u.test(char);
    const stray = !ours && !/[\s\d]/.test(char);
    const quick = at - this.#letterAt < BURST_MS && char !== this.#letter;
    if (stray || (quick && (letter || char === " ")) || (letter && this.goingOn(at))) {
      this.#until = at + TYPING_MS;
    }
    this.#letter = char;
    this.#letterAt = letter ? at : Number.NEGATIVE_INFINITY;
  }
}
