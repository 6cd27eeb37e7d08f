// Small ways to read a table's view. Whatever is empty, zero or false is left off the wire.

/** @import {Option, View} from "wire/table" */

/** @param {View} view */
export function cardsOf({ board }) {
  const cards = (board.groups ?? []).flatMap((group) => group.cards ?? []);
  return new Map(cards.map((card) => [card.id, card]));
}

/** @param {(string | false | undefined)[]} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/** @param {unknown} one @param {unknown} other */
export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** @param {Option} option */
export function detailOf({ note, odds }) {
  return dotted(note, odds !== undefined && `${odds}%`);
}
