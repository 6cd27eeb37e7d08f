// The types of what the relay sends beside the view. Their meanings are in
// blackbox/games/blackbox/script/parts.py. A field at its default is left off the wire.

/** @typedef {"amber" | "bone" | "dim" | "red" | "green"} Tone */
/**
 * @typedef {{label: string, key?: string, send?: {type: string, value?: string, id?: string},
 *   choose?: string,
 *   copy?: string, errand?: string, game?: number, hold?: boolean, lit?: boolean, tone?: Tone,
 *   after_ms?: number, meaning?: string}} Act
 */
/** @typedef {{text: string, tone?: Tone, until_ms?: number, above_ms?: number}} Cue */
/** @typedef {{piles: string[][], turns: number[], ask: Act, listening?: boolean}} Deck */
/** @typedef {{kind: "cables" | "dials" | "breakers", title: string}} Panel */
/**
 * @typedef {{kind: "dark" | "hatch" | "panel" | "dice", caption?: string, title?: string,
 *   words?: string, tone?: Tone, hatch?: string}} Bay
 */
/**
 * @typedef {{kind: string, cues: Cue[], acts?: Act[], heading?: string, dark?: boolean,
 *   hum?: boolean, title?: string, words?: string[], extras?: Act[], credit?: string, bay?: Bay,
 *   clock?: boolean, invite?: boolean, writing?: boolean, reading?: boolean,
 *   hushed?: boolean, deck?: Deck, picture?: string, lasts_ms?: number, then?: Scene,
 *   then_ms?: number}} Scene
 */
/**
 * @typedef {{id: string, sound: string, picture?: string, words?: string, at_left_ms?: number,
 *   late?: boolean}} Happening
 */
/**
 * @typedef {{kind: "heading" | "warning" | "subsystem", text: string, tone: Tone, status?: string,
 *   odds?: number, reachable?: boolean, repairing?: boolean, switch?: Act, spoken?: string}} Row
 */
/**
 * @typedef {{caption: string, title: string, note: string, tone: Tone, figure?: string,
 *   share?: number, lit?: boolean}} RepairCard
 */
/** @typedef {{name: string, needs_ms: number, open: string, shut: string}} Prospect */
/**
 * @typedef {{caption: string, status: string, tone: Tone, note: string, trace?: boolean,
 *   camera?: boolean, panel?: Panel, working?: string}} Senses
 */
/** @typedef {{repair: RepairCard, prospects: Prospect[], senses: Senses, aside?: string}} Console */
/** @typedef {{id: string, name: string, detail: string, look: Act | null, lamp?: Tone}} Hatch */
/**
 * @typedef {{hatches: Hatch[], panel?: Panel, moods?: string[], on_camera?: string,
 *   lights?: string[]}} Cockpit
 */
/** @typedef {{caption: string, acts: Act[]}} Calls */
/** @typedef {{act: Act, length: string, pitch: string}} Choice */
/** @typedef {{choices: Choice[], note: string, largest_file: number, editor: boolean}} Picker */
/**
 * @typedef {{role: string, preparation: string[], warnings: string, credit: string, name: string,
 *   company: string, presence: string, here: boolean, acts: Act[], swap: Act, scenario: string,
 *   picker: Picker}} Lobby
 */
/** @typedef {{caption: string, text: string}} Letter */
/**
 * @typedef {{invitation: string, prompt: string, written: string, longest: number,
 *   too_long: string, letters?: Letter[]}} LastWords
 */
/**
 * @typedef {{microphone: string, camera: string, hears?: boolean, joined?: boolean,
 *   declined?: boolean, trouble?: string, store?: string}} LineEnd
 */
/**
 * @typedef {{label: string, errand?: string, microphone?: string[], camera?: string[], key?: string,
 *   brief?: string, lit?: boolean, alarm?: boolean, send?: object}} Control
 */
/**
 * @typedef {{game: number, status: string, tone: Tone, note?: string, controls?: Control[],
 *   in_full?: boolean, shut?: boolean, cut?: string, cuts_at?: number, over?: boolean, begun?: boolean,
 *   filming?: boolean, face?: boolean}} Line
 */
/**
 * @typedef {{label: string, hint: string, written: string, longest: number, too_long: string,
 *   theirs?: string}} KeptLine
 */
/** @typedef {{mine: string, theirs: string, run: number, since: number}} Take */
/**
 * @typedef {{agreed?: number, tape?: string, light?: boolean, take?: Take, erase?: string[]}} Voices
 */
/** @typedef {{spare_ms: number, whole_ms: number}} RepairTimer */
/**
 * @typedef {{scenes: Record<string, Scene>, topic: string, phase: "lobby" | "running" | "ended",
 *   paused?: boolean, happenings?: Happening[], needed?: string, absence?: string,
 *   watching?: string, kept_line?: KeptLine,
 *   deadline?: number, left_ms?: number, repair?: RepairTimer, diagnostic?: Row[], lobby?: Lobby,
 *   console?: Console, cockpit?: Cockpit, calls?: Calls, roll_prompt?: string,
 *   last_words?: LastWords, line?: Line, voices?: Voices}} Script
 */

export {};
