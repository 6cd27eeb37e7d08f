// The pilot, through a damaged cockpit camera. comms.css does the damage, so a frame costs no script.

import { announce, calm, el, svg } from "../../kit/dom.js";
import { words } from "../../kit/facts.js";

/** The first sight fills the console for this long, and then shrinks into its instrument. */
const FIRST_SIGHT_MS = 7000;
const SHRINK_MS = 700;
const CRACKS =
  "M320 22 271 47 249 41 222 58M271 47 262 84 274 109M271 47 283 0M271 47 320 71M262 84 240 95" +
  "M0 196 31 204 52 229 50 240M31 204 58 199";

export class Face {
  /** For the instrument that shows it. */
  element = el("div", { class: "face-place" });

  #video = el("video", { playsinline: true, "aria-label": words.blackbox.ON_CAMERA });
  #glass = el(
    "div",
    { class: "cam" },
    this.#video,
    svg(
      "svg",
      { viewBox: "0 0 320 240", preserveAspectRatio: "none", "aria-hidden": true },
      svg("path", { d: CRACKS }),
    ),
    el("span", { class: "caption", "aria-hidden": true }, "Cam 01 // Cockpit"),
    el("p", { "aria-hidden": true }, words.blackbox.FIRST_SIGHT),
  );
  /** @type {MediaStreamTrack | null} */
  #track = null;
  #timer = 0;

  constructor() {
    this.#video.muted = true;
    this.element.append(this.#glass);
    this.#glass.addEventListener("click", () => this.#shrink());
  }

  /**
   * @param {MediaStreamTrack | null} track With none, no frame is left on the glass.
   * @param {() => void} appeared Called with its first frame.
   */
  show(track, appeared) {
    if (track !== this.#track) {
      this.#track = track;
      this.#video.srcObject = track && new MediaStream([track]);
      this.#video.onloadeddata = appeared;
    }
    if (track) this.#play();
    else this.#settle();
  }

  /** The great moment: it comes up out of static, as large as there is room for. @param {DOMRect} room */
  loom({ x, y, width, height }) {
    announce(words.blackbox.FIRST_SIGHT);
    const place = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
    Object.assign(this.#glass.style, place);
    this.#glass.classList.add("first-sight");
    document.body.append(this.#glass);
    this.#play();
    this.#timer = setTimeout(() => this.#shrink(), FIRST_SIGHT_MS);
  }

  async #shrink() {
    if (this.#glass.parentElement === this.element) return;
    this.element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = this.element.getBoundingClientRect();
    const home = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
    const timing = { duration: calm() ? 0 : SHRINK_MS, easing: "ease-in-out" };
    await this.#glass.animate(home, timing).finished;
    this.#settle();
  }

  #settle() {
    clearTimeout(this.#timer);
    if (this.#glass.parentElement === this.element) return;
    this.#glass.classList.remove("first-sight");
    this.#glass.removeAttribute("style");
    this.element.append(this.#glass);
    this.#play();
  }

  /** A video pauses whenever it is moved. */
  #play() {
    if (this.#track && this.#video.paused) this.#video.play().catch(() => {});
  }
}
