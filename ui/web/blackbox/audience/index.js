// The audience's page. It holds no seat, and draws what the relay sends: see audience.py.

import { Client } from "../../client/client.js";
import { newToken } from "../../client/invite.js";
import { keepAwake } from "../../kit/awake.js";
import { button } from "../../kit/buttons.js";
import { el } from "../../kit/dom.js";
import { complaint, show, showForm } from "../../shell/form.js";
import { Prompter } from "../prompter.js";
import { hall, strip } from "./screens.js";

const RETRY_MS = 5000;
const SHUT_OUT = ["no_audience", "no_such_room", "room_deleted", "room_expired"];
const OVER = "The players have closed this game to its audience.";

/** @param {string} link @param {boolean} streaming Draws the strip, for a stream's overlay. */
export function watch(link, streaming) {
  // The stylesheet scales these screens to fit, and the viewer's own text size is only the least.
  const { style } = document.documentElement;
  style.setProperty("--text-size", style.removeProperty("font-size") || "100%");
  const screen = streaming ? strip() : hall();
  document.documentElement.classList.toggle("in-the-hall", !streaming);
  const prompter = new Prompter();
  let alarm = 0;
  const client = new Client(
    link,
    { type: "join", token: newToken(), understands: ["audience"] },
    { changed, told: ({ signal }) => signal && screen.glimpse?.(signal), gaveUp },
  );

  /** @param {boolean} fresh */
  function changed(fresh) {
    if (!screen.element.isConnected) {
      show(el("div", { class: "stage" }, screen.element));
      document.title = "Audience - Blackbox";
      keepAwake(true);
    }
    const { view, trouble } = client;
    screen.draw(trouble ? { ...view, news: "No link" } : view);
    tick();
    const script = { ...view, topic: "", scenes: { "": { cues: [{ text: "" }] } } };
    screen.stage?.(prompter.prompt(script, 0, null, false, fresh).happenings);
  }

  function tick() {
    const { deadline, left_ms = null } = client.view;
    const left = deadline === undefined ? left_ms : Math.max(client.until(deadline), 0);
    screen.tick(left);
    clearTimeout(alarm);
    if (left && deadline !== undefined) alarm = setTimeout(tick, Math.ceil(left % 1000 || 1000));
  }

  /** A stream has nobody to press anything, and must not show an error to its viewers. */
  function gaveUp(/** @type {import("../../client/client.js").Refusal} */ { code, message }) {
    const [final, again] = [SHUT_OUT.includes(code), () => watch(link, streaming)];
    clearTimeout(alarm);
    screen.destroy?.();
    keepAwake(false);
    if (streaming) {
      show(el("div"));
      if (!final) setTimeout(again, RETRY_MS);
    } else if (final) showForm("Blackbox", [el("p", {}, OVER)]);
    else
      showForm(
        "Blackbox",
        [complaint(message)],
        button("Try again", () => location.reload()),
      );
  }
}
