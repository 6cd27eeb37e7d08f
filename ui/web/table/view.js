// The types of a table's view and script. docs/table-client.md gives their meanings. Whatever
// is empty, zero or false is left off the wire.

/** @typedef {"plain" | "good" | "bad" | "note"} Tone */
/** @typedef {{type: string, [field: string]: unknown}} Command */
/**
 * @typedef {{label: string, text?: string, meaning?: string, tone?: Tone, value?: number,
 *   limit?: number, offer?: string, field?: string, editor?: string, barred?: string}} Fact
 */
/** @typedef {{title: string, facts: Fact[], look?: "stats" | "notes"}} Section */
/**
 * @typedef {{about?: string, standing?: string, bars?: Fact[], marks?: Fact[],
 *   sections?: Section[], hits?: number, spoken?: string, picture?: string}} Face
 */
/**
 * @typedef {{id: string, name: string, side: "ally" | "foe" | "neutral", state?: "ready" | "out",
 *   mine?: boolean, face?: Face}} Card
 */
/** @typedef {{name: string, cards?: Card[], id?: string, marks?: Fact[]}} Group */
/** @typedef {{label: string, value: number, limit: number, marks?: number[], caption?: string}} Track */
/** @typedef {{title: string, text?: string, picture?: string, ruled?: boolean}} Scene */
/** @typedef {{title: string, paragraphs: string[]}} Page */
/**
 * @typedef {{heading: string[], track?: Track, meters?: Fact[], groups?: Group[], notice?: Page,
 *   pages?: Page[], downloads?: {name: string, text: string}[], map?: object,
 *   shelf?: string}} Board
 */
/**
 * @typedef {{id: string, label: string, note?: string, odds?: number, unit?: string,
 *   grave?: boolean, working?: string, place?: string}} Option
 */
/**
 * @typedef {{name: string, label: string, kind: string, default?: any, options?: Option[],
 *   low?: number, high?: number, note?: string}} Field
 */
/**
 * @typedef {{id: string, fields?: Field[], unit?: string, note?: string, barred?: string,
 *   edit?: boolean}} Offer
 */
/** @typedef {{id: string, title: string, text?: string, secret?: boolean, longest?: number}} Note */
/** @typedef {{sides: number, face: number, dropped?: boolean, mark?: string}} Die */
/** @typedef {{title: string, dice: Die[], result: string, verdict?: string}} Roll */
/**
 * @typedef {{number: number, text: string, heading?: boolean, tone?: Tone, sound?: string,
 *   secret?: boolean, struck?: boolean, when?: string, roll?: Roll, whisper?: boolean}} Line
 */
/**
 * @typedef {{phase: string, paused: boolean, seat: string, gm: boolean, board: Board,
 *   offers: Offer[], question: {id: number, mine?: boolean, field?: Field} | null, log: Line[],
 *   limits: {kind: string, text: string}[], seats_note: string,
 *   notes: Note[], listing: {name: string} | null, may_hide: boolean, may_roll: boolean,
 *   scene: Scene | null, prepared: Scene[]}} View
 */

/**
 * @typedef {{id: string, label: string, does: string, place: string, detail?: string,
 *   unit?: string, group?: string, barred?: string, grave?: boolean, command?: Command,
 *   prompt?: string, target?: string, odds?: string, aims?: Choice[]}} Choice
 */
/** @typedef {{number: number, title: string, text: string, sound: string}} Moment */
/** @typedef {{seat: string, person: number, label: string}} Hearer */
/** @typedef {{tab: "Me" | "Field", occasion: string}} Summons */
/** @typedef {{label: string, command: Command, grave?: boolean}} SeatAct */
/** @typedef {{title: string, name: string, state: string, acts: SeatAct[]}} SeatRow */
/**
 * @typedef {{cue: string, tone: Tone, my_turn: boolean, hand: string, choices: Choice[],
 *   groups: string[], blank: {hint: string, figures?: boolean} | null, rolls: Line[],
 *   sounds: {cue: string, number: number}[],
 *   moments: Moment[], absence: string, dice: string[], display: boolean, pause: Page | null,
 *   undo: Choice | null, seats: SeatRow[], inviting: boolean, gathered: boolean, beckons: boolean,
 *   summonses: Summons[], hearers: Hearer[]}} Script
 */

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
