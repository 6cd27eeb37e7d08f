// Puts every control of the page under the one rule for presses (sight.js).
//
// A control's meaning is its `data-meaning`, or else its name. Give it one where the name does not
// say what a press will do, or changes while that stays the same. ui/widgets/presses.py is its twin.

import { CONTROLS, controls } from "./dom.js";
import { Sight } from "./sight.js";

const REMARK_MS = 40;
/** A click later than this after a lift came from a screen reader, and not from that pointer. */
const CLICK_MS = 1000;

const sight = new Sight();
/** @type {Element[]} */
let shown = [];
let remarking = 0;
/** @type {WeakMap<Element, string>} */
const scrolls = new WeakMap();
/** The latest press of a pointer. Once it is spent, its later events are ignored. */
let press = { aimedAt: 0, liftedAt: 0, spent: false };

/** @param {Element} control */
export function meaningOf(control) {
  const name = control.getAttribute("aria-label") ?? control.textContent;
  return `${control.getAttribute("aria-keyshortcuts")} ${control.getAttribute("data-meaning") ?? name}`;
}

/** @param {Element} control @param {number} at */
export function allowsKey(control, at) {
  look(true);
  return sight.allowsKey(control, at);
}

/** For a hold that has finished: lifting the finger then presses nothing. */
export function spendPress() {
  press.spent = true;
}

/** @param {boolean} [slid] Nothing was changed, so whatever has moved did so in plain view. */
function look(slid) {
  shown = controls();
  /** @type {Map<Element, [string, DOMRect]>} */
  const found = new Map(
    shown.map((each) => [each, [meaningOf(each), each.getBoundingClientRect()]]),
  );
  sight.look(found, performance.now(), hasScrolled() || slid);
}

/** Since the last call. It compares positions, as a `scroll` event can come after the press. */
function hasScrolled() {
  /** @type {Set<Element>} */
  const around = new Set();
  for (const control of shown) {
    for (let up = control.parentElement; up && !around.has(up); up = up.parentElement)
      around.add(up);
  }
  const moved = [...around].filter((each) => {
    const [before, now] = [scrolls.get(each), `${each.scrollLeft} ${each.scrollTop}`];
    scrolls.set(each, now);
    return before && before !== now;
  });
  return moved.length > 0;
}

/** At once, since a busy browser may take a press before it draws the next frame. */
function follow(slid = false) {
  look(slid);
  mark();
}

/**
 * Marks each control that would ignore a press. controls.css lets a pointer through those, so they
 * do not light up as if pressed, and a test that waits until it can hit one is never ignored.
 */
function mark() {
  const aimedAt = sight.aimedAt(performance.now());
  const unready = shown.filter((each) =>
    each.toggleAttribute("data-unready", !sight.allowsPointer(each, aimedAt)),
  );
  clearTimeout(remarking);
  if (unready.length) remarking = setTimeout(mark, REMARK_MS);
}

function unmark() {
  clearTimeout(remarking);
  for (const each of shown) each.removeAttribute("data-unready");
}

/** Stops the event if the press cannot have been meant for what is under it. @param {MouseEvent} event */
function judge(event) {
  const target = /** @type {Element} */ (event.target);
  const control = target.closest(CONTROLS);
  look(true);
  if (control && !sight.allowsPointer(control, press.aimedAt)) press.spent = true;
  if (press.spent) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  return press.spent ? null : control;
}

/** @param {PointerEvent} event */
function goDown(event) {
  unmark();
  const unready = document.elementFromPoint(event.x, event.y)?.closest(CONTROLS);
  const aimedAt = sight.touch(event.timeStamp);
  const spent = !!unready && !sight.allowsPointer(unready, aimedAt);
  press = { aimedAt, liftedAt: Number.POSITIVE_INFINITY, spent };
  judge(event);
}

/** @param {PointerEvent} event */
function lift(event) {
  press.liftedAt = event.timeStamp;
  judge(event);
  mark();
  if (press.spent) event.target?.dispatchEvent(new PointerEvent("pointercancel", event));
}

/** A key or a screen reader clicks a control by name, and cannot miss. @param {MouseEvent} event */
function click(event) {
  if (event.detail === 0 || event.timeStamp - press.liftedAt > CLICK_MS) return;
  const control = judge(event);
  if (control instanceof HTMLButtonElement) {
    sight.use(control, event.timeStamp, control.matches(".repeatable"));
  }
  mark();
}

const first = { capture: true };
addEventListener("pointerdown", goDown, first);
addEventListener("pointerup", lift, first);
addEventListener("pointercancel", (event) => (press.liftedAt = event.timeStamp), first);
addEventListener("click", click, first);

for (const movement of ["resize", "transitionend", "animationend"]) {
  addEventListener(movement, () => follow(true), first);
}
document.fonts.addEventListener("loadingdone", () => follow(true));

new MutationObserver((changes) => {
  if (changes.some(({ attributeName }) => attributeName !== "data-unready")) follow();
}).observe(document.body, { subtree: true, childList: true, attributes: true });
