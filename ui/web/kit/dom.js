// Making elements, and telling the player things. A string is only ever text, never markup.

/** @typedef {Node | string | null | undefined | false} Child */

const NOTICE_MS = 6000;
const MS_A_LETTER = 90;
const TOP_SHARE = 0.4;
const GAP = 8;
const WATCH_MS = 200;
/** What a notice may be asking for: the obvious next thing, a hold, or what was just pressed. */
const WANTED = ".lit, .hold, :focus";

/**
 * `attributes` are HTML's own, but for functions (`onclick`), which listen, and `style`, which
 * takes an object. One that is false, null or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} [attributes] @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * As `el`, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} [attributes] @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Record<string, any>} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.replace(/^on/, ""), value);
    } else if (name === "style") {
      for (const each of Object.keys(value)) element.style.setProperty(each, value[each]);
    } else if (name.startsWith("aria-") ? value != null : value != null && value !== false) {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
    }
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * A line to type in.
 * @param {string} label @param {() => unknown} onEnter @param {Record<string, any>} [attributes]
 */
export function field(label, onEnter, attributes) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    // This Enter may confirm an input method's text. Safari marks that one only by its code.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key === "Enter" && !composing && !event.repeat) onEnter();
  }
  const plain = { class: "field", spellcheck: "false", autocomplete: "off", enterkeyhint: "go" };
  return el("input", {
    ...plain,
    "aria-label": label,
    placeholder: label,
    onkeydown,
    ...attributes,
  });
}

/**
 * Leaves the same text alone, so that a selection or a screen reader is not disturbed.
 * @param {Node} node @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {Element} element */
export function usable(element) {
  return element.getClientRects().length > 0 && !element.matches(":disabled, [inert], [inert] *");
}

export const CONTROLS = "button, summary, [role=button], [data-meaning]";

/** All that can be pressed now. Under a sheet, nothing can. */
export function controls() {
  return [...(overlay.parentElement ?? document.body).querySelectorAll(CONTROLS)].filter(usable);
}

const spoken = el("div", { class: "unseen", id: "spoken", "aria-live": "polite" });
const noticed = el("p", { class: "notice", hidden: true });
let noticeTimer = 0;

/** What floats over every screen. A sheet takes it in, since all else is inert meanwhile. */
export const overlay = el("div", { class: "overlay", role: "region", "aria-label": "Notices" });
overlay.append(noticed, spoken);
document.body.append(overlay);

/**
 * Puts the overlay as low as it can go without covering a control, or else where it covers the
 * least that matters. The top of the screen, which has the clock and the warnings, comes last.
 */
export function placeOverlay() {
  const height = overlay.offsetHeight;
  if (!overlay.querySelector(":scope > :not([hidden], .unseen)")) return;
  const layer = overlay.parentElement ?? document.body;
  const obstacles = [...controls(), ...layer.querySelectorAll(".foot, .field")]
    .filter((each) => !overlay.contains(each))
    .map((each) => ({ box: each.getBoundingClientRect(), cost: each.matches(WANTED) ? 100 : 1 }));
  /** @param {number} bottom */
  function costAt(bottom) {
    const covered = obstacles.filter(({ box }) => box.top < bottom && box.bottom > bottom - height);
    const high = bottom - height < innerHeight * TOP_SHARE;
    return covered.reduce((sum, { cost }) => sum + cost, high ? 50 : 0);
  }
  overlay.style.bottom = "";
  const lowest = overlay.getBoundingClientRect().bottom;
  const places = [lowest, ...obstacles.map(({ box }) => box.top - GAP)];
  const [best = lowest] = places
    .filter((bottom) => height <= bottom && bottom <= lowest)
    .sort((one, other) => costAt(one) - costAt(other) || other - one);
  if (best !== lowest) overlay.style.bottom = `${innerHeight - best}px`;
}

addEventListener("resize", placeOverlay);

/** @type {Set<{read: (text: string) => void, stop: () => void}>} The page's own voices. */
export const readers = new Set();

/** The player has moved on, so those voices drop what they were saying. */
export function interrupt() {
  for (const reader of readers) reader.stop();
}

/** Says something to a screen reader, and to `readers`. @param {string} text */
export function announce(text) {
  spoken.append(el("p", {}, text));
  if (spoken.childElementCount > 8) spoken.firstElementChild?.remove();
  for (const reader of readers) reader.read(text);
}

/**
 * Shows a line for a few seconds, and announces it. It takes no touch.
 * @param {string} text @param {() => unknown} [stillTrue] Once this fails, the line goes early.
 */
export function notice(text, stillTrue = () => true) {
  if (noticed.hidden || noticed.textContent !== text) announce(text);
  noticed.textContent = text;
  noticed.hidden = false;
  placeOverlay();
  const until = performance.now() + Math.max(NOTICE_MS, text.length * MS_A_LETTER);
  clearInterval(noticeTimer);
  noticeTimer = setInterval(() => {
    if (performance.now() < until && stillTrue()) return placeOverlay();
    noticed.hidden = true;
    clearInterval(noticeTimer);
  }, WATCH_MS);
}

/** Whether the system asks for reduced motion. Animations in CSS already obey it. */
export function calm() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
