// The headset: a page that carries the voice and the camera for a seat in the window.
//
// Its key gives it the script's `line` and nothing else, so it cannot play. It and its window pass
// asides through the relay: the window's presses one way, and the levels the other.

import { Client } from "../../client/client.js";
import { keepAwake } from "../../kit/awake.js";
import { load } from "../../kit/device.js";
import { el } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";
import { whenChanged } from "../../kit/list.js";
import { complaint, show, showForm } from "../../shell/form.js";
import { explain } from "../../shell/relay.js";
import { voicesButton } from "../../shell/voices.js";
import { Comms } from "../comms.js";
import { tell } from "../props.js";

const WHAT_IT_IS =
  "This page carries your voice, and the camera. Leave it open, and play in the Blackbox window.";
const KEPT_HERE =
  "This page cannot reach the window, so it keeps the voices itself. After the game, save them " +
  "alone, and add that file in the window with Recordings, Open a file.";
const LEFT = "The window has left the table, so this headset is closed.";

/** @param {string} invite @param {string} key */
export function wear(invite, key) {
  const over = new AbortController();
  /** @type {import("../voices/courier.js").Courier | undefined} */
  let courier;
  const link = new Client(
    invite,
    { type: "join", token: key, understands: ["headset"] },
    { changed, told, gaveUp: (refusal) => explain(refusal).then(end) },
  );
  const comms = new Comms(link, {
    recorded: (piece) => courier?.carry(piece),
    room: () => picture.getBoundingClientRect(),
    levels: whenChanged((levels) => link.post({ type: "aside", aside: { levels } })),
  });
  const news = el("p", { class: "lead", role: "status" });
  const picture = el("div", { class: "slot face-slot" });
  const plate = el("div", { class: "slot" });
  const keptHere = el("p", { class: "small dim", hidden: true }, KEPT_HERE);
  const shelf = voicesButton();
  const screen = el(
    "div",
    { class: "blackbox headset" },
    el("h1", { class: "title" }, "Headset"),
    el("p", { class: "dim" }, WHAT_IT_IS),
    comms.light,
    news,
    picture,
    plate,
    keptHere,
    shelf,
  );
  const { signal } = over;
  const relink = () => document.hidden || link.distrust(false);
  document.addEventListener("visibilitychange", relink, { signal });
  addEventListener("online", () => link.distrust(false), { signal });

  /** @param {boolean} fresh */
  function changed(fresh) {
    comms.follow(link.view, fresh);
    courier?.follow(link.view.voices?.tape);
    if (!screen.isConnected) {
      show(el("div", { class: "stage" }, screen));
      document.title = "Headset - Blackbox";
      document.body.dataset.keys = "blackbox";
      keepAwake(true);
    }
    draw();
  }

  function draw() {
    const { line, voices } = link.view;
    tell(news, link.trouble ?? (line?.shut ? words.blackbox.DEAD_LINE : ""));
    comms.draw({ plate: line?.shut ? undefined : plate, face: picture });
    keptHere.hidden = !voices?.agreed || Boolean(courier?.linked);
    shelf.refresh();
    shelf.hidden ||= Boolean(courier?.linked);
  }

  /** @param {import("../../client/client.js").Message} message */
  function told(message) {
    const { errand, hush, intake } = message.aside ?? {};
    if (errand === "hang_up") end(LEFT);
    else if (hush !== undefined) beHushed(hush);
    else if (intake) carryTo(intake);
    else if (errand) comms.press(errand);
    else comms.call?.told(message);
  }

  /** @param {import("../voices/courier.js").Intake} intake */
  async function carryTo(intake) {
    if (matchMedia("(pointer: coarse)").matches) return; // A phone's loopback is not the window's.
    const { Courier } = await load("blackbox/voices");
    courier ??= new Courier(draw);
    courier?.aim(intake);
    courier?.follow(link.view.voices?.tape);
  }

  /** The window waits for this answer before it speaks. @param {number} hush 0 ends it. */
  function beHushed(hush) {
    comms.hush(hush > 0);
    link.post({ type: "aside", aside: { hushed: hush } });
  }

  /** @param {string} why */
  function end(why) {
    over.abort();
    comms.destroy();
    courier?.close();
    link.close();
    keepAwake(false);
    showForm("Headset", [complaint(why)], voicesButton());
  }
}
