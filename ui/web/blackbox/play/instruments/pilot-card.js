// All that the mech can sense of its pilot: nothing, a pulse (BB-16), a picture (BB-15).

import { el, setText, svg } from "../../../kit/dom.js";
import { words } from "../../../kit/facts.js";
import { whenChanged } from "../../../kit/list.js";
import { speaker } from "../../../kit/speaker.js";
import { projector } from "../../moments/index.js";
import { makePanel, pulseOf, Trace } from "../../panels/index.js";
import { ink } from "../../props.js";

/** @import {Panel, Senses} from "wire/script" */

/** @param {import("../../../games.js").Seat} seat */
export function pilotCard(seat) {
  const [caption, status] = [el("h2", { class: "caption", dir: "auto" }), el("b")];
  const note = el("p", { class: "small dim" });
  const trace = new Trace(() => projector.playing || speaker.play("heartbeat"));
  const [picture, flatline] = [cameraPicture("picture"), el("div", { class: "flatline" })];
  const monitor = el("div", { class: "monitor" }, trace.element);
  const face = el("div", { class: "slot face-slot" });
  const element = el(
    "section",
    { class: "plate column pilot" },
    el("div", { class: "apart" }, caption, status),
    face,
    el("div", { class: "senses" }, picture, monitor, flatline),
    note,
  );
  /** @type {Senses | undefined} */
  let senses;
  /** @type {import("../../panels/pulse.js").Signal} */
  let glimpse = {};

  /** Once the monitor has had word from the pilot's screen, it gives the status and the note. */
  function feel() {
    if (!senses) return;
    const [pulse, felt] = [pulseOf(glimpse), senses.trace && glimpse.effort != null];
    const seen = (picture.matches(".mirror") && !senses.trace && senses.working) || senses.note;
    if (senses.trace) trace.setPulse(pulse);
    setText(status, felt ? `${trace.bpm} BPM` : senses.status);
    setText(note, felt ? pulse.breathing : seen);
  }

  const stopHearing = seat.onSignal((signal) => {
    glimpse = signal;
    picture.glimpse(signal.panel);
    feel();
  });

  return Object.assign(element, {
    /** @param {Senses} now */
    draw(now) {
      senses = now;
      picture.aim(now.panel);
      setText(caption, now.caption);
      ink(element, now.tone);
      [picture.hidden, monitor.hidden] = [!now.camera, !now.trace];
      flatline.hidden = Boolean(now.camera || now.trace);
    },
    face,
    tick: feel,
    destroy() {
      stopHearing();
      trace.destroy();
      picture.destroy();
    },
  });
}

/** The pilot's panel while their screen shares it, and otherwise the pilot. @param {string} look */
export function cameraPicture(look) {
  const [element, pilot] = [el("div", { class: look }), portrait()];
  /** @type {ReturnType<typeof makePanel> | undefined} */
  let mirror;
  /** @type {number[] | undefined} */
  let latest;

  /** @param {number[]} [snapshot] */
  function glimpse(snapshot) {
    latest = snapshot;
    mirror?.showSnapshot(snapshot);
    const shown = mirror && snapshot?.length ? mirror.element : pilot;
    if (element.firstChild !== shown) element.replaceChildren(shown);
    element.classList.toggle("mirror", shown !== pilot);
  }

  const aim = whenChanged((/** @type {Panel | undefined} */ panel) => {
    mirror?.destroy();
    mirror = panel && makePanel({ ...panel, mirror: true });
    glimpse(latest);
  });
  return Object.assign(element, { aim, glimpse, destroy: () => mirror?.destroy() });
}

/** A helmet, by the light of one red lamp. */
function portrait() {
  const label = words.blackbox.ON_CAMERA;
  const tilt = "rotate(7)";
  return svg(
    "svg",
    { class: "helmet", viewBox: "-60 0 120 100", role: "img", "aria-label": label },
    svg("rect", { x: -46, y: 72, width: 92, height: 60, rx: 26, ry: 22 }),
    svg("rect", { x: -18, y: 16, width: 48, height: 56, rx: 23, ry: 25, transform: tilt }),
    svg("rect", { class: "visor", x: -11, y: 35, width: 34, height: 15, rx: 7, transform: tilt }),
  );
}
