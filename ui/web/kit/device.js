// What this device keeps and copies. On plain http, where most invites are, a browser has no
// clipboard, so nothing here needs one.

/** Gives a folder's index.js, fetching its bundle if need be. */
export const { load } = loader;

const STORAGE_VERSION = 1;
/** @type {Map<string, unknown>} What storage would not take. It lasts as long as the page. */
const unsaved = new Map();

/**
 * What `remember` was last given under a key. Anything unreadable counts as nothing.
 * @template T @param {string} key @param {T} otherwise @returns {T}
 */
export function recall(key, otherwise) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key) ?? otherwise);
  try {
    const { value } = JSON.parse(localStorage.getItem(`blackbox.${key}`) ?? "{}");
    return value !== null && typeof value === typeof otherwise ? value : otherwise;
  } catch {
    return otherwise;
  }
}

/** False if this browser's storage is blocked or full. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`blackbox.${key}`, JSON.stringify({ version: STORAGE_VERSION, value }));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

/** The keys that `remember` was given, of those that start so. @param {string} start */
export function keysUnder(start) {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key.replace("blackbox.", ""));
  } catch {} // Storage is blocked.
  return [...keys].filter((key) => key.startsWith(start));
}

/** Call it from a press. False if the browser would not. @param {string} text */
export function copy(text) {
  const focused = document.activeElement;
  const source = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  source.className = "unseen";
  (document.querySelector("dialog[open]") ?? document.body).append(source);
  source.select();
  source.setSelectionRange(0, text.length); // For iOS.
  const copied = document.execCommand("copy");
  source.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
