// What a game's screens sit at: the twin of ui/seats/live.py.

import { Client, Refusal } from "../client/client.js";
import { linkOf } from "../client/invite.js";
import { notice } from "../kit/dom.js";

/** @import {Listener, Message} from "../client/client.js" */

/** A client that shows each refusal to the player, so that a screen need not catch any. */
export class Seat extends Client {
  /** True while the view is a connection's first. What changed in it is old news: play no sound. */
  fresh = true;
  /** @type {Set<(message: Message) => void>} Each is given every message that answers nothing. */
  hearers = new Set();

  /**
   * @param {import("../client/invite.js").Invite} address With this seat's token.
   * @param {Message} hello @param {Listener} listener @param {() => void} leave
   */
  constructor(address, hello, listener, leave) {
    super(linkOf({ ...address, token: "" }), { ...hello, token: address.token }, listener);
    /** The private link that takes this seat over. */
    this.seatLink = linkOf(address);
    this.address = address;
    /** Goes back to the door. The seat is kept. */
    this.leave = leave;
  }

  /** Whether it was done. A refusal is shown to the player. @param {object} command */
  async send(command) {
    return Boolean(await this.#orNotice(this.command(command)));
  }

  /** As `send`, but it never goes stale: a safety tool must arrive. @param {object} command */
  async insist(command) {
    return Boolean(await this.#orNotice(this.command(command, null)));
  }

  /** The game's answer, or null after a refusal. @param {object} question @returns {Promise<any>} */
  async ask(question) {
    return (await this.#orNotice(this.patiently({ type: "ask", question })))?.answer ?? null;
  }

  /** As `ask`, for the relay itself. @param {Message} message */
  request(message) {
    return this.#orNotice(super.request(message));
  }

  /** A recording's file, or null after a refusal. @param {number} [game] @returns {Promise<any>} */
  fetchRecording(game) {
    return this.#orNotice(super.fetchRecording(game));
  }

  /** Hears what others share, until the result is called. @param {(signal: any) => void} hear */
  onSignal(hear) {
    const hearer = (/** @type {Message} */ { type, signal }) => type === "signal" && hear(signal);
    this.hearers.add(hearer);
    return () => void this.hearers.delete(hearer);
  }

  /**
   * A refusal is shown until the link, the pause or the phase that may have caused it changes.
   * @template T @param {Promise<T>} answer
   */
  async #orNotice(answer) {
    try {
      return await answer;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const causes = () => [this.trouble, this.view?.paused, this.view?.phase].join();
      const then = causes();
      if (error.code !== "left") notice(error.message, () => causes() === then);
      return null;
    }
  }
}
