// One seat at one table, kept through a bad line: the twin of net/client. It touches no DOM.
//
// A request waits here until the relay answers it, and is sent again on each new connection: the
// relay acts on an id once, and not at all after it expires.

import { words } from "../kit/facts.js";
import { newToken } from "./invite.js";
import { ClockOffset } from "./offset.js";
import { patched } from "./patch.js";

/** How long a command is worth delivering. */
const SHELF_LIFE = 5000;
const LARGEST_MESSAGE = 64 * 1024;
const TOO_LARGE = 1009;
const BETWEEN_PARTS = 70;
const AFTER_TOO_FAST = 1500;

/** In milliseconds, but for the count of tries. */
export const PACE = {
  firstTries: 3,
  firstPings: 100,
  ping: 2400,
  unsteady: 2000,
  dead: 6000,
  connect: 8000,
  firstRetry: 500,
  longestRetry: 5000,
  signal: 110,
};

/** The waits between tries: the twin of net/client/backoff.py. */
export class Backoff {
  #delay = 0;

  /** @param {number} first @param {number} longest */
  constructor(first, longest) {
    this.first = first;
    this.longest = longest;
  }

  /** @param {number} lasted How long the last try did. @param {number} chance From 0 to 1. */
  wait(lasted, chance = Math.random()) {
    const afresh = this.#delay === 0 || lasted > this.longest;
    this.#delay = afresh ? this.first : Math.min(this.#delay * 1.6, this.longest);
    return this.#delay * (0.7 + 0.3 * chance);
  }

  reset() {
    this.#delay = 0;
  }
}

export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const CUT_OFF = "The link to the relay was cut. Still trying.";
const stale = () => new Refusal("stale", words.client.STALE);
const tooLarge = () => new Refusal("message_too_large", words.client.TOO_LARGE);

/** @typedef {{type: string} & Record<string, any>} Message */
/**
 * @typedef {object} Request
 * @property {Message} message
 * @property {number | null} expires
 * @property {boolean} posted
 * @property {(answer: any) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */
/**
 * @typedef {object} Listener
 * @property {(fresh: boolean) => void} changed `fresh` comes with a connection's first view.
 * @property {(message: Message) => void} told A message that answers nothing, such as a signal.
 * @property {(refusal: Refusal) => void} gaveUp The first few tries failed, or a later one for good.
 */

/** What is good for one connection only, instants included. */
class Connection {
  offset = new ClockOffset();
  began = performance.now();
  /** @type {Message | undefined} */
  welcome;
  /** @type {Message | undefined} A view whose instants cannot be read until the first pong. */
  unshown;
  /** @type {Message | undefined} The view that the next patch applies to. */
  last;
  /** @type {Message | undefined} */
  refused;
  /** @type {number | undefined} Since when a ping has waited. A hidden page may ping seldom. */
  waiting;
  live = false;
  timer = 0;

  /** @param {WebSocket} socket */
  constructor(socket) {
    this.socket = socket;
  }

  /** @param {Message} message */
  send(message) {
    if (this.socket.readyState === this.socket.OPEN) this.socket.send(JSON.stringify(message));
  }

  ignore() {
    clearTimeout(this.timer);
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
  }
}

export class Client {
  game = "";
  seat = "";
  /** @type {any} */
  view = null;
  /** @type {any} */
  script = null;
  /** @type {string | null} What is wrong with the link, if anything. */
  trouble = null;

  #hello;
  #listener;
  #pace;
  #backoff;
  #offset = new ClockOffset();
  /** @type {Connection | null} */
  #connection = null;
  /** @type {WebSocket | null} Kept open until its successor is seated, so that nobody sees a gap. */
  #distrusted = null;
  /** @type {Map<string, Request>} */
  #requests = new Map();
  /** @type {Refusal | null} */
  #givenUp = null;
  #quiet = false;
  #retry = 0;
  #failedTries = 0;
  /** @type {object | null} The newest signal that has not been sent yet. */
  #signal = null;
  #signalTimer = 0;

  /** @param {string} invite @param {Message} hello @param {Listener} listener */
  constructor(invite, hello, listener, pace = PACE) {
    /** The link that another player would be given. */
    this.invite = invite;
    this.#hello = hello;
    this.#listener = listener;
    this.#pace = pace;
    this.#backoff = new Backoff(pace.firstRetry, pace.longestRetry);
    this.#connect();
  }

  /** The time from now to an instant of the current view. @param {number} instant */
  until(instant) {
    return instant - this.#offset.millis - performance.now();
  }

  /** Resolves once the relay has stored it. @param {object} command @param {number | null} life */
  command(command, life = SHELF_LIFE) {
    return this.#submit({ type: "command", command }, life);
  }

  /** Resolves with the relay's answer. @param {Message} asked @returns {Promise<any>} */
  async request(asked) {
    return (await this.#submit(asked)).answer;
  }

  /**
   * Resolves with the relay's whole reply. If the relay says that it came too fast, it tries again.
   * @param {Message} asked @returns {Promise<Message>}
   */
  async patiently(asked) {
    try {
      return await this.#submit(asked);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "too_fast")) throw error;
      await new Promise((resume) => setTimeout(resume, AFTER_TOO_FAST));
      return this.patiently(asked);
    }
  }

  /** In parts, each of which survives a cut. @returns {Promise<object>} */
  async fetchRecording(/** @type {number | undefined} */ game) {
    /** @type {object[]} */
    let log = [];
    while (true) {
      const part = await this.patiently({ type: "fetch_recording", game, after: log.length });
      log = log.concat(part.recording.log);
      if (!part.more) return { ...part.recording, log };
      await new Promise((resume) => setTimeout(resume, BETWEEN_PARTS));
    }
  }

  /** Passing state. Call it at any rate: the newest is sent. With no link it is lost. */
  signal(/** @type {object} */ signal) {
    this.#signal = signal;
    if (!this.#signalTimer) this.#passSignal();
  }

  /** A message that nothing answers. With no link it is lost. @param {Message} message */
  post(message) {
    if (this.#connection?.live) this.#connection.send(message);
  }

  /** The screen is going off, so the silence that follows is no lost link. */
  goQuiet() {
    this.#quiet = true;
    if (this.#connection?.welcome) this.#connection.send({ type: "quiet" });
  }

  /**
   * After a sleep or a change of network, a socket can hang without closing and the clock may
   * have stood still. A new connection settles both, sooner than the old could be found dead.
   * @param {boolean} hidden
   */
  distrust(hidden) {
    this.#quiet = hidden;
    if (this.#givenUp) return;
    const old = this.#connection;
    if (old && this.view === null) {
      // A player at the door keeps their place while they go to the call to say their number.
      if (old.welcome && !hidden) old.send({ type: "awake" });
      return;
    }
    old?.ignore();
    if (old?.live) this.#distrusted = old.socket;
    else old?.socket.close();
    this.#backoff.reset();
    this.#connect();
  }

  /** A page that is closed or left is a lost link, and not a dark screen. `distrust` returns. */
  goAway() {
    if (this.#quiet) this.#connection?.send({ type: "awake" });
    this.#drop();
  }

  close(why = new Refusal("left", "You have left the table.")) {
    this.#givenUp ??= why;
    this.goAway();
    for (const id of this.#requests.keys()) this.#fail(id, why);
  }

  /**
   * Resolves with the relay's reply, or rejects with a `Refusal`.
   * @param {Message} asked @param {number | null} life @returns {Promise<Message>}
   */
  #submit(asked, life = null) {
    const id = newToken(16);
    const message = { ...asked, id };
    if (this.#givenUp) return Promise.reject(this.#givenUp);
    if (sizeOf(message) > LARGEST_MESSAGE - 64) return Promise.reject(tooLarge());
    return new Promise((resolve, reject) => {
      const expires = life === null ? null : performance.now() + life;
      const request = { message, expires, posted: false, resolve, reject };
      this.#requests.set(id, request);
      if (this.#connection?.live) this.#post(this.#connection, request);
      // Once it has left, only the relay can say what it did.
      else if (life !== null) setTimeout(() => request.posted || this.#fail(id, stale()), life);
    });
  }

  #connect() {
    clearTimeout(this.#retry);
    const connection = new Connection(new WebSocket(this.invite.replace(/^http/, "ws")));
    const { socket } = connection;
    this.#connection = connection;
    connection.timer = setTimeout(() => this.#lost(connection), this.#pace.connect);
    socket.onclose = (event) => this.#lost(connection, event.code);
    socket.onmessage = (event) => this.#receive(connection, event.data);
    socket.onopen = () => {
      clearTimeout(connection.timer);
      connection.send({ ...this.#hello, protocol: 1 });
      this.#ping(connection);
    };
  }

  #drop() {
    clearTimeout(this.#retry);
    this.#connection?.ignore();
    this.#connection?.socket.close();
    this.#distrusted?.close();
    this.#connection = this.#distrusted = null;
  }

  /** @param {Connection} connection @param {number} [code] */
  #lost({ refused, live, began }, code = 0) {
    this.#drop();
    const final = refused && code >= 4001 && code <= 4004;
    // Safari can fail a first connection for no reason, so that alone is no cause to give up.
    const hopeless =
      this.view === null && (refused || ++this.#failedTries >= this.#pace.firstTries);
    if (final || hopeless) {
      const refusal = new Refusal(refused?.code ?? "cut_off", refused?.message ?? CUT_OFF);
      this.close(refusal);
      this.#listener.gaveUp(refusal);
      return;
    }
    if (code === TOO_LARGE && live) this.#dropTheLargest();
    this.#retry = setTimeout(() => this.#connect(), this.#backoff.wait(performance.now() - began));
    this.#setTrouble(CUT_OFF);
  }

  /** This relay takes less than most. Sent again, the message would cut every new link. */
  #dropTheLargest() {
    const waiting = [...this.#requests.values()].map((request) => request.message);
    const [largest] = waiting.sort((a, b) => sizeOf(b) - sizeOf(a));
    if (largest) this.#fail(largest.id, tooLarge());
  }

  /** Keeps the offset fresh, and notices a link that has died without closing. */
  #ping(/** @type {Connection} */ connection) {
    const now = performance.now();
    connection.waiting ??= now;
    if (now - connection.waiting >= this.#pace.dead) return this.#lost(connection);
    connection.send({ type: "ping", sent: now });
    const gap = connection.offset.settled ? this.#pace.ping : this.#pace.firstPings;
    connection.timer = setTimeout(() => this.#ping(connection), gap);
    if (now - connection.waiting >= this.#pace.unsteady) this.#setTrouble(CUT_OFF);
  }

  #passSignal() {
    const signal = this.#signal;
    this.#signal = null;
    this.#signalTimer = signal ? setTimeout(() => this.#passSignal(), this.#pace.signal) : 0;
    if (signal) this.post({ type: "signal", signal });
  }

  /** @param {Connection} connection @param {string} frame */
  #receive(connection, frame) {
    const heard = performance.now();
    /** @type {Message} */
    const message = JSON.parse(frame);
    const request = this.#requests.get(message.id);
    connection.waiting = undefined;
    if (message.type === "welcome") {
      connection.welcome = message;
      if (this.#quiet) connection.send({ type: "quiet" });
      // From now on nobody presses anything to connect, so no seat is taken from another device.
      const { token, understands, device } = this.#hello;
      this.#hello = { type: "join", token, understands, device, only_from: device };
    } else if (message.type === "view") {
      connection.last = connection.unshown = message;
    } else if (message.type === "patch") {
      connection.last = connection.unshown = patched(connection.last, message.patch);
    } else if (message.type === "pong") {
      connection.offset.sample(message.sent, message.now, heard);
    } else if (message.type === "refused") {
      if (request) this.#fail(message.id, new Refusal(message.code, message.message));
      else if (!message.id) connection.refused = message;
    } else if (request) {
      this.#requests.delete(message.id);
      request.resolve(message);
    } else {
      this.#listener.told(message);
    }
    if (connection.unshown && connection.offset.known) this.#show(connection);
    else if (connection.live) this.#setTrouble(null);
  }

  /** @param {Connection} connection */
  #show(connection) {
    const { welcome, unshown, live } = connection;
    if (!welcome || !unshown) return;
    [this.game, this.seat] = [welcome.game, welcome.seat];
    [this.view, this.script] = [unshown.view, unshown.script ?? null];
    [this.#offset, this.trouble] = [connection.offset, null];
    [connection.unshown, connection.live] = [undefined, true];
    if (!live) {
      this.#distrusted?.close();
      this.#distrusted = null;
      for (const request of this.#requests.values()) this.#post(connection, request);
    }
    this.#listener.changed(!live);
  }

  /** @param {Connection} connection @param {Request} request */
  #post(connection, request) {
    const { message, expires } = request;
    const expiry = expires === null ? {} : { expires: expires + connection.offset.millis };
    connection.send({ ...message, ...expiry });
    request.posted = true;
  }

  /** @param {string} id @param {Refusal} refusal */
  #fail(id, refusal) {
    this.#requests.get(id)?.reject(refusal);
    this.#requests.delete(id);
  }

  /** @param {string | null} trouble */
  #setTrouble(trouble) {
    if (trouble === this.trouble || this.view === null) return;
    this.trouble = trouble;
    this.#listener.changed(false);
  }
}

/** @param {Message} message */
function sizeOf(message) {
  return new TextEncoder().encode(JSON.stringify(message)).length;
}
