// Follows a script through time: the twin of blackbox/games/blackbox/script/prompter.py.

/** @import {Act, Cue, Happening, RepairTimer, Scene, Script} from "wire/script" */
/**
 * @typedef {object} Prompt What a screen shows at one instant.
 * @property {Scene} scene
 * @property {Cue} cue
 * @property {Act[]} acts
 * @property {Happening[]} happenings Those that are new since the last prompt.
 * @property {Act | null} overdue To press on the player's behalf. It is given once.
 * @property {number | null} waitMs Until the stopwatch changes the prompt.
 */

const FIRST = "";
const UNLINKED = "unlinked";
export const LAST_MINUTE = 60_000;

export class Prompter {
  #chosen = FIRST;
  /** @type {string | null} */
  #topic = null;
  #stopwatch = 0;
  /** @type {number | null} */
  #runningSince = null;
  /** @type {Set<string> | null} */
  #known = null;
  /** @type {Set<string>} */
  #staged = new Set();
  #pressed = false;

  /** Where the player is in the script. Setting it on a new prompter carries on from there. */
  get place() {
    return { topic: this.#topic, chosen: this.#chosen, stopwatch: this.#stopwatch };
  }
  set place({ topic, chosen, stopwatch }) {
    [this.#topic, this.#chosen, this.#stopwatch] = [topic, chosen, stopwatch];
  }

  /** @param {string} scene */
  choose(scene) {
    this.#chosen = scene;
    this.#startAgain();
  }

  /**
   * With `missed`, the screen has been away, and only a `late` happening is still news.
   * @param {Script} script @param {number} now @param {number | null} left @returns {Prompt}
   */
  prompt(script, now, left, unlinked = false, missed = false) {
    if (!(this.#chosen in script.scenes) && !script.paused) this.#chosen = FIRST;
    if (script.topic !== this.#topic) {
      this.#topic = script.topic;
      this.#startAgain();
    }
    if (this.#runningSince !== null) this.#stopwatch += now - this.#runningSince;
    const stopped = unlinked && UNLINKED in script.scenes;
    this.#runningSince = script.paused || stopped ? null : now;

    let scene = script.scenes[stopped ? UNLINKED : this.#chosen] ?? script.scenes[FIRST];
    const time = this.#stopwatch;
    while (scene.then && time >= (scene.then_ms ?? 0)) scene = scene.then;
    const { cues, acts = [], lasts_ms, then_ms } = scene;
    const cue = cues.find((each) => due(each, time, left)) ?? cues[cues.length - 1];
    const overdue = lasts_ms !== undefined && time >= lasts_ms && !this.#pressed;
    this.#pressed ||= overdue;
    const changes = [cue.until_ms, lasts_ms, then_ms, ...acts.map((act) => act.after_ms)];
    const waits = changes.map((at) => (at ?? 0) - time).filter((wait) => wait > 0);
    return {
      scene,
      cue,
      acts: acts.filter((act) => (act.after_ms ?? 0) <= time),
      happenings: this.#newHappenings(script, left).filter(({ late }) => late || !missed),
      overdue: overdue ? acts[acts.length - 1] : null,
      waitMs: waits.length ? Math.min(...waits) : null,
    };
  }

  #startAgain() {
    [this.#stopwatch, this.#runningSince, this.#pressed] = [0, null, false];
  }

  /**
   * What had happened before the first prompt is not news, and a film plays once a game.
   * @param {Script} script @param {number | null} left
   */
  #newHappenings({ phase, happenings = [] }, left) {
    if (phase === "lobby") [this.#known, this.#staged] = [null, new Set()];
    const soFar = happenings.filter(
      ({ at_left_ms }) => at_left_ms === undefined || (left !== null && left <= at_left_ms),
    );
    const news = soFar
      .filter(({ id }) => this.#known && !this.#known.has(id))
      .map((each) => (this.#staged.has(each.id) ? { id: each.id, sound: each.sound } : each));
    this.#known = new Set(soFar.map(({ id }) => id));
    for (const id of this.#known) this.#staged.add(id);
    return news;
  }
}

/** @param {Cue} cue @param {number} stopwatch @param {number | null} left */
function due({ until_ms, above_ms }, stopwatch, left) {
  if (until_ms !== undefined && stopwatch >= until_ms) return false;
  return above_ms === undefined || left === null || left > above_ms;
}

/**
 * The repair's timer, in step with a countdown that reads `left`.
 * @param {RepairTimer} timer @param {number} left
 */
export function repairLeft({ spare_ms }, left) {
  if (left <= spare_ms) return 0;
  return Math.max(Math.ceil(left / 1000) - Math.ceil(spare_ms / 1000), 1) * 1000;
}

/** As a countdown reads: a second that has begun counts whole. @param {number} millis */
export function minutes(millis) {
  const seconds = Math.ceil(Math.max(millis, 0) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} millis */
export function spokenTime(millis) {
  const [whole, seconds] = minutes(millis).split(":").map(Number);
  /** @type {(count: number, unit: string) => string[]} */
  const some = (count, unit) => (count ? [`${count} ${unit}${count === 1 ? "" : "s"}`] : []);
  return [...some(whole, "minute"), ...some(seconds, "second")].join(" ") || "no time";
}
