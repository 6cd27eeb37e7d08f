// A button that must be held, because what it does cannot be taken back.

import { notice, usable } from "./dom.js";

const HOLD_MS = 900;
const DOUBLE_TAP_MS = 400;
const CONFIRM_MS = 6000;

/** @param {HTMLButtonElement} element @param {() => unknown} onHeld */
export function holding(element, onHeld) {
  let timer = 0;
  let finished = false;
  let askedAt = Number.NEGATIVE_INFINITY;
  element.addEventListener("pointerdown", () => (finished = false), { capture: true });
  const cancel = () => {
    const was = timer !== 0;
    clearTimeout(timer);
    timer = 0;
    element.classList.remove("held");
    return was;
  };
  return {
    cancel,
    justFinished: () => finished,
    begin() {
      cancel();
      element.style.setProperty("--hold", `${HOLD_MS}ms`);
      element.classList.add("held");
      timer = setTimeout(() => {
        cancel();
        finished = true;
        if (usable(element) && !document.hidden) onHeld();
      }, HOLD_MS);
    },
    /** A screen reader cannot hold, so it presses twice. @param {string} label */
    confirm(label) {
      const since = performance.now() - askedAt;
      if (since < DOUBLE_TAP_MS) return;
      askedAt = since < CONFIRM_MS ? Number.NEGATIVE_INFINITY : performance.now();
      if (since < CONFIRM_MS) onHeld();
      else notice(`${label}: press again to confirm.`);
    },
  };
}
