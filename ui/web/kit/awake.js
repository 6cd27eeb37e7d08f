// Keeping the screen from locking. On plain http, where most invites are, a browser cannot.

import { el } from "./dom.js";

const MAY_LOCK = "This screen may lock itself. That pauses nothing: unlock it to play on.";

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let request = null;

/** Keeps the screen on, or lets it sleep again. @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  follow();
}

/** A line for the lobby. base.css shows it on a touch screen, while that may lock. */
export function lockWarning() {
  return el("p", { class: "small dim lock-warning" }, MAY_LOCK);
}

function follow() {
  if (wanted && !document.hidden) request ??= ask();
  else {
    request?.then((lock) => lock?.release());
    request = null;
  }
}

/** A low battery refuses, and so does Safari outside a tap. Then the next tap asks again. */
function ask() {
  /** @param {boolean} mayLock */
  function settle(mayLock) {
    if (request !== asked) return;
    document.body.classList.toggle("may-lock", mayLock);
    if (mayLock) request = null;
  }
  const granted = navigator.wakeLock?.request("screen").catch(() => null);
  /** @type {Promise<WakeLockSentinel | null>} */
  const asked = Promise.resolve(granted ?? null).then((lock) => {
    settle(!lock);
    lock?.addEventListener("release", () => settle(true));
    return lock;
  });
  return asked;
}

// The browser drops the lock whenever the page is hidden.
document.addEventListener("visibilitychange", follow);
for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, follow, true);
