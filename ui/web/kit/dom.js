// Making elements, and telling the player things. A string is only ever text, never markup.

/** @typedef {Node | string | null | undefined | false} Child */

const NOTICE_MS = 6000;
const MS_A_LETTER = 90;
const TOP_SHARE = 0.4;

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
    if (event.key === "Enter" && !event.isComposing && !event.repeat) onEnter();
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

const spoken = el("div", { class: "unseen", id: "spoken", "aria-live": "polite" });
const noticed = el("p", { class: "notice", hidden: true });
let noticeTimer = 0;

/** What floats over every screen. A sheet takes it in, since all else is inert meanwhile. */
export const overlay = el("div", { class: "overlay", role: "region", "aria-label": "Notices" });
overlay.append(noticed, spoken);
document.body.append(overlay);

/**
 * The top of the screen is for the clock and the warnings. So the overlay rests on the game's bottom
 * bar, which has the class `foot`, or lies over that bar where the screen is too short for both.
 */
export function placeOverlay() {
  if (!overlay.querySelector(":scope > :not([hidden], .unseen)")) return;
  const inSheet = overlay.parentElement !== document.body;
  const feet = inSheet ? [] : [...document.querySelectorAll(".foot")];
  const foot = feet.map((each) => each.getBoundingClientRect()).find((box) => box.height > 0);
  const fits = foot && foot.top - overlay.offsetHeight > innerHeight * TOP_SHARE;
  overlay.style.bottom = fits ? `${Math.max(innerHeight - foot.top, 0) + 8}px` : "";
}

addEventListener("resize", placeOverlay);

/** Says something to a screen reader alone. @param {string} text */
export function announce(text) {
  spoken.append(el("p", {}, text));
  if (spoken.childElementCount > 8) spoken.firstElementChild?.remove();
}

/** Shows a line for a few seconds, and announces it. It covers no touch. @param {string} text */
export function notice(text) {
  noticed.textContent = text;
  noticed.hidden = false;
  placeOverlay();
  announce(text);
  clearTimeout(noticeTimer);
  const lasts = Math.max(NOTICE_MS, text.length * MS_A_LETTER);
  noticeTimer = setTimeout(() => noticed.toggleAttribute("hidden", true), lasts);
}

/** Takes a notice away early, if it is still the one showing. @param {string} text */
export function withdraw(text) {
  if (noticed.textContent === text) noticed.hidden = true;
}

/** Whether the system asks for reduced motion. Animations in CSS already obey it. */
export function calm() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
