// A live game of Blackbox: the stage, and all that stays around it.

import { linkOf } from "../client/invite.js";
import { keepAwake } from "../kit/awake.js";
import { button } from "../kit/buttons.js";
import { copy, load } from "../kit/device.js";
import { el, notice, setText } from "../kit/dom.js";
import { format, words } from "../kit/facts.js";
import { hotkey } from "../kit/keys.js";
import { whenChanged } from "../kit/list.js";
import { openSettings, SETTING_CHANGED } from "../kit/settings.js";
import { closeSheets } from "../kit/sheet.js";
import { Comms } from "./comms.js";
import { lobby } from "./lobby.js";
import { readAloud } from "./narrator.js";
import { spokenTime } from "./prompter.js";
import { tell } from "./props.js";
import { Stage } from "./stage.js";

/** @import {Seat} from "../games.js" */
/** @typedef {typeof import("./play/index.js")} Play */

/** This long after "No link" is shown, the relay will have paused the game (BB-23). */
const ADRIFT_MS = 7000;

/** @param {HTMLElement} root @param {Seat} seat */
export function mount(root, seat) {
  const life = new AbortController();
  /** @type {Promise<Play>} What the lobby does not need is fetched after it. */
  const fetching = load("blackbox/play");
  /** @type {InstanceType<Play["Recorder"]> | undefined} */
  let recorder;
  /** @type {Play["projector"] | undefined} */
  let projector;
  /** @type {(() => void) | undefined} */
  let endRehearsal;
  /** Paused on this screen, before the relay has said so or been able to. */
  let halted = false;
  let adrift = false;
  let drifting = 0;

  const comms = new Comms(seat, {
    room: () => projector?.makeWay(stage.canvas),
    levels: ({ speech }) => speech && stage.hearSpeech(),
    send: (command) => seat.send(command),
  });
  /** @type {import("./props.js").Drawings} */
  const drawings = { lobby: (props) => lobby(props, rehearse) };
  /** @type {Stage} */
  const stage = new Stage(seat, drawings, { prompting: true, prompted: dress, errand: runErrand });

  const [unit, subject] = [el("span"), el("span", { class: "subject" })];
  const brief = el("div", { class: "slot" });
  const link = el("p", { class: "link-mark", role: "status" });
  const watching = el("p", { class: "link-mark", role: "status" });
  const settings = button("Settings", openSettings, { action: "settings", bare: true });
  const pause = button("Pause", halt, { action: "pause" });
  const leave = button("Leave", seat.leave, { bare: true });
  const heading = el("h1", { class: "caption" }, unit, subject);
  const marks = [watching, link, comms.light, brief];
  const header = el("header", {}, heading, ...marks, settings, pause, leave);
  const screen = root.appendChild(el("div", { class: "blackbox" }, header, ...stage.parts));
  hotkey(screen, "blackbox.time", readTheTime);

  const { signal } = life;
  seat.hearers.add((message) => comms.call?.told(message));
  document.addEventListener("visibilitychange", () => stage.follow(true), { signal });
  readAloud((hushed) => comms.hush(hushed), signal);
  addEventListener(SETTING_CHANGED, () => stage.follow(), { signal });
  addEventListener("keydown", (event) => stage.steer(event), { capture: true, signal });
  fetching.then((play) => {
    if (signal.aborted) return;
    const kept = new play.Recorder(seat);
    Object.assign(drawings, play.DRAWINGS);
    drawings.debrief = (props) => play.debrief(props, kept);
    drawings.card = (props) => play.card(props, kept);
    [recorder, projector] = [kept, play.projector];
    stage.refresh();
  });

  const beginPhase = whenChanged((phase) => {
    closeSheets(); // Nobody misses the start, or zero, behind a menu.
    endRehearsal?.();
    keepAwake(phase !== "ended");
  });

  function update() {
    comms.follow(seat.script, seat.fresh);
    if (seat.trouble) drifting ||= setTimeout(drift, ADRIFT_MS);
    else {
      clearTimeout(drifting);
      [adrift, drifting] = [false, 0];
    }
    stage.unlinked = halted || adrift || Boolean(seat.trouble && seat.view.paused);
    stage.refresh(seat.fresh);
  }

  function destroy() {
    life.abort();
    comms.destroy();
    endRehearsal?.();
    stage.destroy();
    projector?.stop();
    clearTimeout(drifting);
    document.title = "Blackbox";
    document.documentElement.classList.remove("dark");
  }

  /** Brings all that is around the stage into line. @param {import("./prompter.js").Prompt} prompt */
  function dress({ scene, happenings }) {
    const { script } = stage;
    const [first, second] = (scene.heading || "Blackbox").split(" // ");
    setText(unit, first);
    tell(subject, second && ` // ${second}`);
    tell(link, seat.trouble ? "No link" : script.absence);
    tell(watching, script.watching);
    link.classList.toggle("lost", Boolean(seat.trouble));
    settings.hidden = Boolean(scene.dark); // Beside "mute your call", its mute would mislead.
    pause.hidden = script.phase !== "running" || scene.kind === "pause";
    leave.hidden = script.phase !== "lobby";
    document.documentElement.classList.toggle("dark", Boolean(scene.dark));
    document.title = script.needed ? `● ${script.needed} - Blackbox` : "Blackbox";
    const { plate, face } = stage.slots ?? {};
    comms.draw({ plate: script.line?.in_full ? plate : undefined, brief, face });
    recorder?.follow();
    beginPhase(script.phase);
    projector?.follow(happenings, scene, stage.canvas);
  }

  /** @param {import("wire/script").Act} act */
  function runErrand(act) {
    const form = /^(audience|stream)_link$/.exec(act.errand ?? "")?.[1];
    if (form) {
      const link = linkOf({ relay: seat.address.relay, code: seat.view.audience.code });
      notice(copy(`${link}#${form}`) ? words.seats.AUDIENCE_LINK_COPIED : `${link}#${form}`);
    } else if (act.errand === "leave") seat.leave();
    else recorder?.save(act);
  }

  async function halt() {
    halted = true;
    update();
    await seat.insist({ type: "pause" });
    halted = false;
    if (!signal.aborted) update();
  }

  function drift() {
    adrift = true;
    update();
  }

  async function rehearse() {
    const play = await fetching;
    endRehearsal?.();
    endRehearsal = play.rehearse(seat, root, screen);
  }

  function readTheTime() {
    if (stage.script.phase !== "running") return;
    if (stage.left === null) notice(words.blackbox.NO_CLOCK);
    else notice(format(words.blackbox.TIME_LEFT, { time: spokenTime(stage.left) }));
  }

  return { update, destroy };
}
