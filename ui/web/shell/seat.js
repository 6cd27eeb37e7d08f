// What a game's screens sit at: the twin of ui/seats/live.py.

import { Refusal } from "../client/client.js";
import { linkOf } from "../client/invite.js";
import { notice } from "../kit/dom.js";

/** @import {Message} from "../client/client.js" */

export class Seat {
  /** True while the view is a connection's first. What changed in it is old news: play no sound. */
  fresh = true;

  #link;
  #listeners;

  /**
   * @param {import("../client/client.js").Client} link
   * @param {import("../client/invite.js").Invite} address With this seat's token.
   * @param {Set<(message: Message) => void>} listeners @param {() => void} leave
   */
  constructor(link, address, listeners, leave) {
    this.#link = link;
    this.#listeners = listeners;
    /** The link to give to another player. */
    this.invite = linkOf({ ...address, token: "" });
    /** The private link that takes this seat over. */
    this.seatLink = linkOf(address);
    this.address = address;
    /** Goes back to the door. The seat is kept. */
    this.leave = leave;
  }

  get game() {
    return this.#link.game;
  }

  /** Which seat this is, such as "pilot". */
  get name() {
    return this.#link.seat;
  }

  get view() {
    return this.#link.view;
  }

  get script() {
    return this.#link.script;
  }

  /** A sentence on what is wrong with the link, or null. */
  get trouble() {
    return this.#link.trouble;
  }

  /** Milliseconds from now to an instant of the view. @param {number} instant */
  until(instant) {
    return this.#link.until(instant);
  }

  /** Whether it was done. A refusal is shown to the player. @param {object} command */
  async send(command) {
    return Boolean(await this.#orNotice(this.#link.command(command)));
  }

  /** As `send`, but it never goes stale: a safety tool must arrive. @param {object} command */
  async insist(command) {
    return Boolean(await this.#orNotice(this.#link.command(command, null)));
  }

  /** The game's answer, or null after a refusal. @param {object} question @returns {Promise<any>} */
  async ask(question) {
    return (await this.#orNotice(this.#link.patiently({ type: "ask", question })))?.answer ?? null;
  }

  /** As `ask`, for the relay itself. @param {Message} message */
  async request(message) {
    return (await this.#orNotice(this.#link.request(message)))?.answer ?? null;
  }

  /** A recording's file, or null after a refusal. @param {number} [game] @returns {Promise<any>} */
  async fetchRecording(game) {
    return this.#orNotice(this.#link.fetchRecording(game));
  }

  /** Passing state, for whoever may see it. Call it at any rate. @param {object} signal */
  share(signal) {
    this.#link.signal(signal);
  }

  /** Hears what others share, until the result is called. @param {(signal: any) => void} hear */
  onSignal(hear) {
    return this.onMessage(({ type, signal }) => type === "signal" && hear(signal));
  }

  /** A message that nothing answers. With no link it is lost. @param {Message} message */
  post(message) {
    this.#link.post(message);
  }

  /** As `onSignal`, for all that answers nothing. @param {(message: Message) => void} hear */
  onMessage(hear) {
    this.#listeners.add(hear);
    return () => void this.#listeners.delete(hear);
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
