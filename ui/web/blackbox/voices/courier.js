// Takes a headset's recording to its window, straight over this computer's loopback: an aside would
// pass through the relay. The other side is ui/blackbox/comms/intake.py.
//
// A piece leaves this browser's store only when the window has written it.

import { drop, piecesOf } from "./store.js";

/** @import {Piece} from "wire/keepsake" */
/** @typedef {{port: number, secret: string}} Intake */

const RETRY_MS = 3000;

export class Courier {
  #address = "";
  #tape = "";
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Piece[]} The window answers each in turn. */
  #unanswered = [];
  #retry = 0;
  #changed;

  /** @param {() => void} changed Called when `linked` has. */
  constructor(changed) {
    this.#changed = changed;
  }

  /** Whether the window is getting the voices. */
  get linked() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {Intake} intake */
  aim({ port, secret }) {
    const address = `ws://127.0.0.1:${Number(port)}/${encodeURIComponent(secret)}`;
    if (address === this.#address) return;
    this.#address = address;
    this.#connect();
  }

  /** Only this game's tape is the window's. Any other that is here was not recorded for it. */
  follow(tape = "") {
    if (tape === this.#tape) return;
    this.#tape = tape;
    this.#catchUp();
  }

  /** @param {Piece} piece */
  carry(piece) {
    if (!this.linked) return;
    this.#unanswered.push(piece);
    this.#socket?.send(JSON.stringify(piece));
  }

  close() {
    clearTimeout(this.#retry);
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
  }

  #connect() {
    this.close();
    this.#unanswered = [];
    try {
      this.#socket = new WebSocket(this.#address);
    } catch {
      return; // Safari lets no https page reach loopback.
    }
    this.#socket.onopen = () => {
      this.#changed();
      this.#catchUp();
    };
    this.#socket.onmessage = ({ data }) => {
      const piece = this.#unanswered.shift();
      if (piece && data === "kept") drop(piece).catch(() => {});
    };
    this.#socket.onclose = () => {
      this.#retry = setTimeout(() => this.#connect(), RETRY_MS);
      this.#changed();
    };
  }

  async #catchUp() {
    for (const piece of await piecesOf(this.#tape)) this.carry(piece);
  }
}
