// This player's end of the call. It is fetched when Open comms is pressed, and obeys the script.
//
// Only a press opens the microphone. The script closes it, and then the connection goes too, so
// that nothing leaves this device and nothing more is heard.

import { PilotCamera } from "./camera.js";
import { Dialler } from "./dialler.js";
import { Earpiece } from "./earpiece.js";
import { Face } from "./face.js";
import { Microphone, obstacle, troubleOf } from "./microphone.js";
import { openOptions } from "./options.js";

/** @import {Line, LineEnd} from "wire/script" */
/** @import {Client} from "../../client/client.js" */

export class Call {
  earpiece = new Earpiece();
  face = new Face();
  openOptions = () => openOptions(this);
  /** @type {Microphone | null} */
  microphone = null;
  /** @type {MediaStreamTrack | null} What the other's camera sends, when it is on. */
  picture = null;

  #link;
  #changed;
  #line;
  #camera = new PilotCamera(() => this.#report());
  /** @type {Dialler | null} There is one while this end is open. */
  #dialler = null;
  /** @type {object | null} Stands for the request that the browser has yet to answer. */
  #asking = null;
  #muted = false;
  #hushed = false;
  #joined = false;
  #declined = false;
  /** @type {LineEnd["trouble"]} */
  #trouble;
  /** @type {LineEnd["store"]} */
  #store;
  #zero = 0;

  /** @param {Client} link @param {Line} line @param {() => void} changed */
  constructor(link, line, changed) {
    this.#link = link;
    this.#line = line;
    this.#changed = changed;
    this.follow(line);
  }

  /** @returns {LineEnd & Required<Pick<LineEnd, "microphone" | "camera">>} */
  get end() {
    const live = this.#muted ? "muted" : "open";
    return {
      microphone: this.#dialler ? live : this.#asking ? "asking" : "closed",
      camera: this.#camera.state,
      hears: Boolean(this.#dialler?.hears),
      joined: this.#joined,
      declined: this.#declined,
      trouble: this.#dialler?.noPath ? "no_path" : this.#trouble,
      store: this.#store,
    };
  }

  /** How loud each is, from 0 to 1. */
  get levels() {
    const mine = (this.#dialler && this.microphone?.level) || 0;
    return { mine, theirs: this.#dialler?.level ?? 0 };
  }

  /** Does what one of the script's controls says. @param {string} errand */
  press(errand) {
    if (errand === "open") return void this.#open();
    if (errand === "mute" || errand === "unmute") this.#muted = errand === "mute";
    if (errand === "cover" || errand === "uncover") this.#camera.allow(errand === "uncover");
    if (errand === "decline") {
      this.#close();
      this.#releaseMicrophone();
      [this.#declined, this.#joined, this.#trouble] = [true, false, undefined];
    }
    this.#report();
  }

  /** Unlike a mute, it is brief, and the other is not told. @param {boolean} hushed */
  hush(hushed) {
    this.#hushed = hushed;
    this.#gateTheMicrophone();
  }

  /** There is a new script. `fresh` comes with a new link. @param {Line} line */
  follow(line, fresh = false) {
    const cut = line.shut || (line.cut && line.cut !== this.#line.cut);
    const before = JSON.stringify(this.end);
    this.#line = line;
    if (cut) this.#close();
    if (line.over && !this.#dialler && !this.#asking) this.#releaseMicrophone();
    if (fresh) this.#dialler?.relinked();
    this.#awaitZero();
    this.#noteJoining();
    this.#aimCamera();
    if (fresh || JSON.stringify(this.end) !== before) this.#report();
  }

  /** A message from the relay. @param {any} message */
  told(message) {
    if (message.type === "dial") this.#dialler?.dial(message);
    if (message.type === "introduce") this.#dialler?.take(message);
  }

  /** For when another microphone is preferred, or this one has been unplugged. */
  changeMicrophone() {
    this.#releaseMicrophone(); // Some phones allow only one at a time.
    return this.#ask();
  }

  /** Why this browser cannot keep the voices, if that is so. @param {LineEnd["store"]} trouble */
  reportStore(trouble) {
    if (trouble === this.#store) return;
    this.#store = trouble;
    this.#report();
  }

  hangUp() {
    clearTimeout(this.#zero);
    this.#close();
    this.#releaseMicrophone();
    this.#report();
  }

  async #open() {
    if (this.#line.shut || this.#dialler || this.#asking) return;
    [this.#muted, this.#declined, this.#trouble] = [false, false, obstacle()];
    if (this.#trouble) this.#report();
    else await this.#ask();
  }

  async #ask() {
    const request = {};
    this.#asking = request;
    this.#report();
    try {
      const microphone = this.microphone ?? (await Microphone.open());
      if (this.#asking !== request) return microphone.release(); // The line was cut meanwhile.
      this.#use(microphone);
    } catch (error) {
      if (this.#asking !== request) return;
      this.#close();
      this.#trouble = troubleOf(error);
    }
    this.#asking = null;
    this.#report();
  }

  /** @param {Microphone} microphone */
  #use(microphone) {
    this.microphone = microphone;
    microphone.track.onended = () => {
      if (this.#dialler) this.changeMicrophone();
      else this.#releaseMicrophone();
    };
    this.#dialler ??= new Dialler({
      post: (message) => this.#link.post(message),
      changed: (silentMs) => this.#report(silentMs),
      receive: (track) => {
        if (track.kind === "audio") this.earpiece.play(track);
        else this.picture = track;
        this.#changed();
      },
    });
  }

  /** The microphone is only silenced, since a phone may ask again for one that was let go. */
  #close() {
    this.earpiece.play(null);
    this.#dialler?.close();
    this.#dialler = this.#asking = this.picture = null;
    if (this.microphone) this.microphone.track.enabled = false;
  }

  #releaseMicrophone() {
    this.microphone?.release();
    this.microphone = null;
  }

  /** A screen that knows the deadline cuts both ways on time, without waiting to be told. */
  #awaitZero() {
    clearTimeout(this.#zero);
    const { cuts_at } = this.#line;
    // With no link, the relay is about to pause the game, and the two will need to talk.
    if (cuts_at === undefined || this.#link.trouble) return;
    this.#zero = setTimeout(() => this.hangUp(), this.#link.until(cuts_at));
  }

  /** An end has joined while it hears the other. Once play has begun, it stays joined. */
  #noteJoining() {
    this.#joined = Boolean(this.#dialler?.hears || (this.#joined && this.#line.begun));
  }

  #aimCamera() {
    const { game, filming } = this.#line;
    this.#camera.follow(`${this.#link.invite} ${game}`, Boolean(filming && this.#dialler));
  }

  #gateTheMicrophone() {
    const live = Boolean(this.#dialler) && !this.#muted && !this.#hushed;
    if (this.microphone) this.microphone.track.enabled = live;
  }

  /** Brings the tracks into line with the state, and tells the relay and the screen. */
  #report(silent_ms = 0) {
    this.#aimCamera();
    this.#gateTheMicrophone();
    this.#dialler?.send({ audio: this.microphone?.track ?? null, video: this.#camera.track });
    this.#noteJoining();
    this.#link.post({ type: "line", end: this.end, attempt: this.#dialler?.attempt, silent_ms });
    this.#changed();
  }
}
