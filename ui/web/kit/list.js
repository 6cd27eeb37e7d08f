// Children that follow some data. One whose data is unchanged is kept, with the finger or key that
// holds it, and one that is remade hands a keyboard's focus on to its successor.

/**
 * @template T
 * @param {HTMLElement} parent @param {(item: T) => HTMLElement} make
 * @returns {HTMLElement & {set: (items?: readonly T[]) => void}} Hidden while it has no items.
 */
export function list(parent, make) {
  /** @type {Map<string, HTMLElement>} */
  let made = new Map();

  /** @param {readonly T[]} items */
  function set(items = []) {
    const focused = [...parent.children].findIndex((each) => each.matches(":focus-visible"));
    const next = new Map();
    for (const item of items) {
      let key = JSON.stringify(item);
      while (next.has(key)) key += "'"; // Equal items each need a child.
      next.set(key, made.get(key) ?? make(item));
    }
    for (const [key, child] of made) if (!next.has(key)) child.remove();
    made = next;
    const children = [...made.values()];
    children.forEach((child, n) => {
      if (parent.children[n] !== child) parent.insertBefore(child, parent.children[n]);
    });
    parent.hidden = children.length === 0;
    if (document.activeElement === document.body) children[focused]?.focus({ preventScroll: true });
  }
  return Object.assign(parent, { set });
}

/**
 * Wraps `use` so that it is called only when its data has changed.
 * @template T @param {(data: T) => unknown} use @returns {(data: T) => void}
 */
export function whenChanged(use) {
  /** @type {string | null} */
  let last = null;
  return (data) => {
    const now = JSON.stringify(data);
    if (now === last) return;
    last = now;
    use(data);
  };
}

/**
 * An element whose children are made afresh when its data changes. Use `list` for buttons.
 * @template T @param {HTMLElement} parent @param {(data: T) => import("./dom.js").Child[]} make
 * @returns {HTMLElement & {set: (data?: T) => void}} Hidden while it has no data, or no children.
 */
export function redrawn(parent, make) {
  const set = whenChanged((/** @type {T | undefined} */ data) => {
    parent.replaceChildren(...(data ? make(data) : []).flatMap((child) => child || []));
    parent.hidden = !parent.firstChild;
  });
  return Object.assign(parent, { set });
}
