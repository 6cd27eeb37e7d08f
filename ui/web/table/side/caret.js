// Keeps a caret with its text: the twin of ui/table/side/caret.py, which explains it.

const CONTEXT = 80;

/** @param {string} text @param {string} before @param {string} after */
export function caretIn(text, before, after) {
  if (before && text.startsWith(before)) return before.length;
  const now = [...text];
  const [behind, ahead] = [[...before].reverse().slice(0, CONTEXT), [...after].slice(0, CONTEXT)];
  const left = [...after].length;
  const last = now.length - matching([...after].reverse(), now, now.length - 1, -1);
  let best = { at: 0, fit: [-1] };
  for (let at = Math.min(matching([...before], now, 0, 1), last); at <= last; at++) {
    const [back, on] = [matching(behind, now, at - 1, -1), matching(ahead, now, at, 1)];
    const fit = [back + on, back, -Math.abs(now.length - at - left)];
    const lead = fit.map((each, n) => each - best.fit[n]).find(Boolean) ?? 0;
    if (lead > 0) best = { at, fit };
  }
  return now.slice(0, best.at).join("").length;
}

/** @param {string[]} wanted @param {string[]} text @param {number} from @param {number} step */
function matching(wanted, text, from, step) {
  let count = 0;
  while (count < wanted.length && wanted[count] === text[from + count * step]) count++;
  return count;
}
