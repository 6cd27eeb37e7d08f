// Invites and seat links, read as people really paste them: the twin of net/invite.py.

const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE = /^(?:[\s\-\u2010-\u2015]*[0-9a-z]){8}(?![0-9a-z])/i;
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;
const ROOMS = /\/\s*r\s*o\s*o\s*m\s*s\s*\//gi; // A line can wrap anywhere.
const SCHEME = /(?:h\s*t\s*t\s*p|w\s*s)\s*s?\s*:\s*\/\s*\//gi;
const LONGEST_PASTE = 2000;

/** @param {number} length */
function randomText(length) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}

export const newCode = () => randomText(8);
export const newToken = () => randomText(32);

/** The code that some text starts with: in any case, with hyphens or spaces, O for 0. */
export function readCode(/** @type {string} */ typed) {
  const found = CODE.exec(plain(typed))?.[0] ?? "U";
  const code = found.replace(/\W/g, "").toUpperCase().replace(/O/g, "0").replace(/[IL]/g, "1");
  return code.includes("U") ? null : code;
}

/** The invite among whatever a chat program put around it, or broke it with. */
export function readInvite(/** @type {string} */ pasted) {
  const text = plain(pasted);
  for (const rooms of text.matchAll(ROOMS)) {
    const code = readCode(text.slice(rooms.index + rooms[0].length));
    if (!code) continue;
    const before = text.slice(0, rooms.index);
    const start = [...before.matchAll(SCHEME)].at(-1)?.index;
    const written = start === undefined ? before.split(/[\s<("'`*]/).at(-1) : before.slice(start);
    const relay = readRelay((written ?? "").replace(/\s/g, ""));
    return relay && `${relay}/rooms/${code}`;
  }
  return null;
}

/** With no scheme, an address that names a port is taken to have no TLS. */
function readRelay(/** @type {string} */ text) {
  const scheme = /^[^/]*:\d+(\/|$)/.test(text) ? "http" : "https";
  try {
    const url = new URL(
      text.includes("://") ? text.replace(/^ws/i, "http") : `${scheme}://${text}`,
    );
    const usable = /^https?:$/.test(url.protocol) && !url.username;
    return usable ? url.origin + url.pathname.replace(/\/$/, "") : null;
  } catch {
    return null;
  }
}

/** The token is in the fragment, which no server is sent. */
export function seatLink(/** @type {string} */ invite, /** @type {string} */ token) {
  return `${invite}#seat=${token}`;
}

/** The token of a seat link: null if there is none, and "" if it has been cut short. */
export function readToken(/** @type {string} */ pasted) {
  const token = /#seat=([\w-]*)/.exec(plain(pasted))?.[1] ?? null;
  return token !== null && token.length < 32 ? "" : token;
}

/** Without invisible marks, and with full-width letters as ordinary ones. */
function plain(/** @type {string} */ pasted) {
  return pasted.slice(0, LONGEST_PASTE).normalize("NFKC").replace(INVISIBLE, "");
}
