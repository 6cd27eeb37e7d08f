// Last words as the relay will keep and count them: the twin of `tidy` in blackbox/engine/names.py.

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: they are what is being removed
const LINE_END = /\r\n|[\n\v\f\r\x1c-\x1f\x85\u2028\u2029]/;
const CONTROLS = /[\x00-\x08\x0e-\x1b\x7f-\x9f]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: as above
const SPACES = /[\t\p{Zs}]+/u;

/** @param {string} typed */
export function tidy(typed) {
  const lines = typed
    .split(LINE_END)
    .map((line) => line.replace(CONTROLS, "").split(SPACES).filter(Boolean).join(" "));
  return lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .replace(/^\n+|\n+$/g, "");
}
