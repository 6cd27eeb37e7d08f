// The pilot's cockpit.

import { button } from "../../../kit/buttons.js";
import { recall, remember } from "../../../kit/device.js";
import { announce, el } from "../../../kit/dom.js";
import { words } from "../../../kit/facts.js";
import { hotkey } from "../../../kit/keys.js";
import { whenChanged } from "../../../kit/list.js";
import { speaker } from "../../../kit/speaker.js";
import { makeFeed } from "../../panels/index.js";
import { inThisGame, tell } from "../../props.js";
import { bay } from "../instruments/bay.js";
import { callsCard } from "../instruments/calls-card.js";
import { hud } from "../instruments/hud.js";
import { emblem, walls } from "../instruments/walls.js";

/** @import {Drawing, Press, Props} from "../../props.js" */
/** @import {Hatch} from "wire/script" */
/** @import {Mood} from "../../panels/pulse.js" */

/** A bay that is lower than this borrows the HUD's room for a film. */
const ROOMY = 200;

/** @param {Props} props @returns {Drawing} */
export function cockpit(props) {
  const feed = makeFeed({
    send: (signal) => props.seat.signal(signal),
    panel: () => front.panel(),
  });
  const [glass, front, calls] = [hud(), bay(props, feed.rouse), callsCard(props.press)];
  const [tiles, moods] = [hatches(props.press), moodRow(props.seat, feed.setMood)];
  const onCamera = el("p", { class: "on-camera small" });
  const watched = whenChanged((text) => text && announce(text));
  const picture = walls(front);
  const room = el("div", { class: "room column" }, picture, front, tiles);
  const element = el("div", { class: "cockpit column" }, glass, room, calls, moods, onCamera);
  return {
    element,
    draw(script, scene) {
      const { cockpit, roll_prompt } = script;
      if (!cockpit || !scene.bay) return;
      element.classList.toggle("busy", Boolean(cockpit.panel));
      room.classList.toggle("at-work", scene.bay.kind === "panel" || Boolean(roll_prompt));
      glass.draw(script);
      front.draw(scene.bay, cockpit.panel, roll_prompt);
      tiles.draw(cockpit.hatches, scene.bay.hatch);
      picture.light({ lights: cockpit.lights ?? [], atAHatch: scene.bay.kind === "hatch" });
      calls.draw(script.calls);
      moods.draw(cockpit.moods ?? []);
      tell(onCamera, cockpit.on_camera);
      watched(cockpit.on_camera);
      const [camera, vitals] = [
        Boolean(cockpit.on_camera || script.watching),
        Boolean(cockpit.moods),
      ];
      feed.follow({ camera, vitals, working: Boolean(cockpit.panel) });
    },
    tick: glass.tick,
    canvas: () => (front.offsetHeight < ROOMY && !glass.hidden ? [glass, front] : [front]),
    keyboard: front.keyboard,
    amend: front.amend,
    hide: () => feed.follow({ camera: false, vitals: false, working: false }),
    destroy() {
      feed.destroy();
      front.destroy();
      picture.destroy();
    },
  };
}

/** @param {Press} press */
function hatches(press) {
  const element = el("div", { class: "hatches", role: "group", "aria-label": "Hatches" });
  /** @type {Hatch[]} */
  let shown = [];
  /** @type {import("../../../kit/buttons.js").Button[]} */
  const tiles = [];
  /** @type {ReturnType<typeof emblem>[]} */
  const lamps = [];

  /** @param {number} index */
  function lookAt(index) {
    const { look } = shown[index];
    speaker.play("click");
    if (look) press(look);
  }

  /** @param {Hatch[]} all @param {string} [open] */
  function draw(all, open) {
    shown = all;
    all.forEach(({ id, name, detail, look, lamp = "dim" }, n) => {
      tiles[n] ??= element.appendChild(button(name, () => lookAt(n), { repeatable: true }));
      tiles[n].set({ detail, action: look?.key, lit: id === open, disabled: !look });
      tiles[n].style.setProperty("--row", `${2 + Math.floor(n / 2)}`);
      lamps[n] ??= tiles[n].appendChild(emblem());
      lamps[n].set({ id, lamp });
    });
  }
  return Object.assign(element, { draw });
}

/** @param {Props["seat"]} seat @param {(mood: Mood) => void} share */
function moodRow(seat, share) {
  const row = el("div", { class: "row" });
  const element = el(
    "div",
    { class: "moods", role: "group", "aria-label": words.blackbox.MOODS },
    row,
  );
  element.prepend(el("h2", { class: "caption" }, words.blackbox.MOODS));
  const kept = inThisGame(seat, "mood");
  /** @type {Mood[]} */
  let moods = [];
  /** @type {import("../../../kit/buttons.js").Button[]} */
  const buttons = [];

  /** @param {number} index */
  function feel(index) {
    remember(kept, moods[index]);
    announce(moods[index]);
    draw(moods);
  }
  const felt = () => moods.indexOf(/** @type {Mood} */ (recall(kept, "")));
  hotkey(element, "blackbox.mood", () => feel((Math.max(felt(), 0) + 1) % moods.length));

  /** @param {string[]} offered */
  function draw(offered) {
    moods = /** @type {Mood[]} */ (offered);
    element.hidden = moods.length === 0;
    moods.forEach((mood, n) => {
      buttons[n] ??= row.appendChild(button(mood, () => feel(n)));
      buttons[n].set({ lit: n === felt() });
    });
    share(moods[felt()]);
  }
  return Object.assign(element, { draw });
}
