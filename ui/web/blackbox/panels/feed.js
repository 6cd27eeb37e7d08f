// What the pilot's page sends to the camera and the monitor, and only while they are on: the twin
// of feed.py.

/** From one step to the next, while anything changes. */
export const BUSY_MS = 125;
/** Even with no change it is sent this often, for a mech who has just come back. */
export const IDLE_MS = 2000;
/** How far effort moves towards the work on each step: it takes seconds to rise and to settle. */
const EASE = 0.04;

/**
 * @param {object} options
 * @param {(signal: import("./pulse.js").Signal) => void} options.send
 * @param {() => {snapshot(): number[]} | null} options.panel
 */
export function makeFeed({ send, panel }) {
  let on = { camera: false, vitals: false, working: false };
  /** @type {import("./pulse.js").Mood | null} */
  let mood = null;
  let effort = 0;
  let seen = "";
  let sent = "";
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  let period = 0;

  /** @param {number} wanted Milliseconds, or 0 to stop. */
  function stepEvery(wanted) {
    if (wanted === period) return;
    clearInterval(timer);
    period = wanted;
    if (period) timer = setInterval(step, period);
  }

  function step() {
    const snapshot = panel()?.snapshot() ?? [];
    const work = snapshot.join() !== seen ? 100 : on.working ? 30 : 0;
    seen = snapshot.join();
    effort += (work - effort) * EASE;
    const rounded = Math.round(effort / 5) * 5;
    const idle = rounded === work && work < 100;
    const signal = {
      ...(on.camera && snapshot.length > 0 && { panel: snapshot }),
      ...(on.vitals && { effort: rounded }),
      ...(on.vitals && mood && { mood }),
    };
    stepEvery(idle ? IDLE_MS : BUSY_MS);
    if (idle || JSON.stringify(signal) !== sent) {
      sent = JSON.stringify(signal);
      send(signal);
    }
  }

  /** There may be something new to send. */
  function rouse() {
    stepEvery(on.camera || on.vitals ? BUSY_MS : 0);
  }

  return {
    rouse,
    /**
     * Which of the two can pick anything up just now, and whether a repair is under way.
     * @param {typeof on} now
     */
    follow(now) {
      on = now;
      sent = "";
      rouse();
    },
    /** @param {import("./pulse.js").Mood | null} chosen */
    setMood(chosen) {
      mood = chosen;
      rouse();
    },
    destroy() {
      on = { camera: false, vitals: false, working: false };
      rouse();
    },
  };
}
