// What a phone does to a page: it locks, changes network, and takes a stray swipe for Back.

import { notice } from "../kit/dom.js";

/**
 * Keeps the relay told whether the screen is on, until `signal` aborts.
 * @param {import("../client/client.js").Client} link @param {AbortSignal} signal
 */
export function followTheScreen(link, signal) {
  const check = () => link.distrust(document.hidden);
  const lockOrWake = () => (document.hidden ? link.goQuiet() : check());
  document.addEventListener("visibilitychange", lockOrWake, { signal });
  addEventListener("online", check, { signal });
  addEventListener("pageshow", (event) => event.persisted && check(), { signal });
  addEventListener("pagehide", () => link.goAway(), { signal });
  if (document.hidden) link.goQuiet();
}

/** The first Back after any touch stays in the game. @param {AbortSignal} signal */
export function catchBack(signal) {
  // Browsers skip an entry that was added with no touch.
  const arm = () =>
    history.state?.armed || history.pushState({ ...history.state, armed: true }, "");
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, arm, { signal });
  if (navigator.userActivation?.isActive) arm();
  const warn = () => history.state?.armed || notice("Go Back again to leave: your seat is kept.");
  addEventListener("popstate", warn, { signal });
}
