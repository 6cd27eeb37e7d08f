// For play with closed eyes: what a screen reader would be told is read aloud, and what is heard
// is felt too. ui/desktop/narrator.py is the window's.

import { recall } from "../kit/device.js";
import { readers } from "../kit/dom.js";

/** Some browsers never say that an utterance has ended, so they are asked this often. */
const WATCH_MS = 150;
/** The room rings for this long after the last word. */
const ECHO_MS = 300;
/** Milliseconds of buzzing and rest, by sound. Any other is one short buzz. */
const BUZZES = /** @type {Record<string, number[]>} */ ({
  zero: [1200],
  repair_due: [200, 120, 200, 120, 200],
  switch: [200, 120, 200],
});

/**
 * Reads until `signal` aborts. `hush` keeps the microphone from carrying it to the other player.
 * @param {(hushed: boolean) => void} hush @param {AbortSignal} signal
 */
export function readAloud(hush, signal) {
  if (!window.speechSynthesis) return;
  let [watching, spokeAt] = [0, 0];

  function watch() {
    if (speechSynthesis.speaking || speechSynthesis.pending) spokeAt = performance.now();
    if (performance.now() - spokeAt < ECHO_MS + WATCH_MS) return;
    clearInterval(watching);
    watching = 0;
    hush(false);
  }

  const reader = {
    /** @param {string} text */
    read(text) {
      if (!text || !recall("speech", false)) return;
      hush(!recall("headphones", false));
      spokeAt = performance.now();
      watching ||= setInterval(watch, WATCH_MS);
      speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }));
    },
    stop: () => watching && speechSynthesis.cancel(),
  };
  readers.add(reader);
  signal.addEventListener("abort", () => {
    readers.delete(reader);
    reader.stop();
  });
}

/** @param {string} sound */
export function buzz(sound) {
  if (recall("buzz", false)) navigator.vibrate?.(BUZZES[sound] ?? [120]);
}
