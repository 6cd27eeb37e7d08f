// Keeps a connection to the other end for as long as this one is open, and knows if sound arrives.
//
// The end names each try at the call. The relay tells both ends to dial whenever either name
// changes, so asking for a fresh connection is only a matter of taking a new name.

import { newToken } from "../../client/invite.js";
import { Peer } from "./peer.js";

/** @import {Dial, Introduction, Tracks} from "./peer.js" */

const LISTEN_MS = 250;
/** Silence after which the line counts as down. */
const DEAF_MS = 1000;
/** Silence after which a line that worked is dialled again, as after a change of network. */
const REDIAL_MS = 2000;
/** A browser takes 15 s to give up. The players are told sooner, while it goes on trying. */
const NO_PATH_MS = 6000;
const GIVE_UP_MS = 12_000;

/**
 * @typedef {object} Hooks
 * @property {(message: import("../../client/client.js").Message) => void} post
 * @property {(track: MediaStreamTrack) => void} receive
 * @property {(silentMs: number) => void} changed `silentMs` is 0, unless the line has just died.
 */

export class Dialler {
  attempt = newToken(12);
  hears = false;
  noPath = false;

  #hooks;
  /** @type {Peer | null} */
  #peer = null;
  /** @type {Tracks} */
  #tracks = { audio: null, video: null };
  #dialledAt = 0;
  #heardAt = 0;
  /** A new name has been taken, and the relay has yet to say to dial. */
  #waiting = true;
  #timer = setInterval(() => this.#listen(), LISTEN_MS);

  /** @param {Hooks} hooks */
  constructor(hooks) {
    this.#hooks = hooks;
  }

  get level() {
    return (this.hears && this.#peer?.level) || 0;
  }

  /** @param {Tracks} tracks */
  send(tracks) {
    this.#tracks = tracks;
    this.#peer?.send(tracks);
  }

  /** A relay that has restarted names the same call again, and it is left alone. @param {Dial} dial */
  dial(dial) {
    const { call } = dial;
    if (call === this.#peer?.call || !call.includes(this.attempt)) return;
    this.#peer?.close();
    this.#peer = new Peer(
      dial,
      this.#tracks,
      (introduction) => this.#hooks.post({ type: "introduce", call, ...introduction }),
      this.#hooks.receive,
    );
    [this.#dialledAt, this.#waiting] = [performance.now(), false];
  }

  /** @param {Introduction & {call: string}} introduction */
  take(introduction) {
    if (introduction.call === this.#peer?.call) this.#peer.take(introduction);
  }

  /** After a new link to the relay: whatever was on its way over the old one is lost. */
  relinked() {
    if (!this.hears) this.#redial();
  }

  close() {
    clearInterval(this.#timer);
    this.#peer?.close();
    this.#peer = null;
  }

  async #listen() {
    const peer = this.#peer;
    const heard = await peer?.heardMore();
    if (!peer || peer !== this.#peer) return;
    const now = performance.now();
    if (heard) this.#heardAt = now;
    const [silent, trying] = [now - this.#heardAt, now - this.#dialledAt];
    const worked = this.#heardAt > this.#dialledAt;
    const hears = heard || (this.hears && silent < DEAF_MS);
    const noPath = !worked && (this.noPath || trying >= NO_PATH_MS);
    const died = this.hears && !hears;
    const redial = !this.#waiting && (worked ? silent >= REDIAL_MS : trying >= GIVE_UP_MS);
    if (redial) this.#redial();
    if (redial || hears !== this.hears || noPath !== this.noPath) {
      [this.hears, this.noPath] = [hears, noPath];
      this.#hooks.changed(died ? Math.round(silent) : 0);
    }
  }

  #redial() {
    [this.attempt, this.#waiting] = [newToken(12), true];
  }
}
