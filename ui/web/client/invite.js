// Invites and seat links, read as people really paste them. net/invite.py gives the reasons, and
// both pass tests/invite_vectors.json.

const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const TOKEN_LENGTH = 32;
const LONGEST_PASTE = 20_000;
const LONGEST_ADDRESS = 500;

const SCHEME = /(?:h\s*t\s*t\s*p|w\s*s)\s*s?\s*:\s*\/\s*\//gi;
const ROOMS = /\/\s*r\s*o\s*o\s*m\s*s\s*(?=\/)/gi;
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;
const CODE = /^(?:[\s\-\u2010-\u2015]*[0-9a-z]){8}(?![0-9a-z])/i;
const SEAT = new RegExp(`${CODE.source}/?(?:\\?\\S*?)?#seat=([\\w-]*)`, "i");
const ESCAPED = /%\s*(?:2\s*5\s*)*(2\s*[36DEF]|3\s*[ADF]|5\s*[BD])/gi;
const PROOFPOINT = /https?-3A__[\w.-]+/g;
const MARKUP = /(?<=\n)[> ]+|=\r?\n|\\(?=[-./:_[\]])/g;
const ENTITY = /&(?:#x([0-9a-f]{1,4})|#(\d{1,4})|(amp|lt|gt|quot|nbsp));/gi;
/** @type {Record<string, string>} */
const NAMED = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };
const BEFORE_A_LINK = /[\s<>("'`*|?&=#“\u2018«「]|\[(?![0-9a-f]*:[0-9a-f]*:)/i;
const HOST = /^(?:[\w-]+(?:\.[\w-]+)+|[\w-]+(?=:\d)|\[.+\])(?::\d+)?(?:\/|$)/;

/** @typedef {{relay: string, code: string, token?: string}} Invite */
/** @typedef {{invites: Invite[], problem?: string}} Reading With no invite, it has a problem. */

/** Random text. A shorter one serves as the name of a request, a device or a call. */
export function newToken(length = TOKEN_LENGTH) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}

export const newCode = () => newToken(8);

/** A token goes in the fragment, which no server is sent. @param {Invite} invite */
export function linkOf({ relay, code, token }) {
  return `${relay}/rooms/${code}${token ? `#seat=${token}` : ""}`;
}

/** The code that some text starts with: in any case, with hyphens or spaces, O for 0. */
export function readCode(/** @type {string} */ typed) {
  const found = CODE.exec(plain(typed))?.[0] ?? "U";
  const code = found.replace(/\W/g, "").toUpperCase().replace(/O/g, "0").replace(/[IL]/g, "1");
  return code.includes("U") ? null : code;
}

/** A code that came with no link: perhaps in quotes, or after the word "code". */
export function readCodeAlone(/** @type {string} */ typed) {
  const text = plain(typed).replace(/\W+$/, "");
  const tries = [text.replace(/^\W+/, ""), text.replace(/^.*\bcode\b(\s+is\b)?\W*/i, "")];
  return readCode(tries.find((each) => CODE.exec(each)?.[0] === each) ?? "");
}

/** Each different invite in what was pasted. @param {string} pasted @returns {Reading} */
export function readInvites(pasted) {
  const text = unwrapped(plain(pasted));
  /** @type {Invite[][]} A link is often shown without its scheme, beside the link itself. */
  const [links, labels] = [[], []];
  let problem = "not_an_invite";
  for (const rooms of text.matchAll(ROOMS)) {
    const rest = text.slice(rooms.index + rooms[0].length + 1);
    const [code, token] = [readCode(rest), SEAT.exec(rest)?.[1]];
    if (code && token !== undefined && token.length < TOKEN_LENGTH) {
      return { invites: [], problem: "cut_short" };
    }
    if (problem !== "bad_address") problem = code ? "bad_address" : "bad_code";
    const address = addressEnding(text.slice(0, rooms.index).slice(-LONGEST_ADDRESS));
    const relay = code && readRelay(address);
    if (relay) (address.search(SCHEME) ? labels : links).push({ relay, code, token });
  }
  const found = [...links, ...labels.filter((a) => !links.some((b) => a.code === b.code))];
  const seats = found.filter((each) => each.token).map((each) => linkOf({ ...each, token: "" }));
  const different = new Map(found.map((each) => [linkOf(each), each]));
  const invites = [...different].filter(([link]) => !seats.includes(link)).map(([, each]) => each);
  return invites.length ? { invites } : { invites, problem };
}

/** @param {string} text */
function unwrapped(text) {
  const character = (/** @type {string} */ digits, /** @type {number} */ base) =>
    String.fromCharCode(Number.parseInt(digits.replace(/\s/g, ""), base));
  return text
    .replace(ENTITY, (_, hex, decimal, name) =>
      name ? NAMED[name.toLowerCase()] : character(hex ?? decimal, hex ? 16 : 10),
    )
    .replace(MARKUP, "")
    .replace(PROOFPOINT, (link) => link.replaceAll("-", "%").replaceAll("_", "/"))
    .replace(ESCAPED, (_, hex) => character(hex, 16));
}

/** The relay's address with which some text ends. @param {string} text */
function addressEnding(text) {
  const word = text.split(BEFORE_A_LINK).at(-1) ?? "";
  const scheme = [...text.matchAll(SCHEME)].at(-1);
  if (!scheme) return word;
  const between = text.slice(scheme.index + scheme[0].length, text.length - word.length);
  const wrapper = /[?#|<>]/.test(between);
  const sentence = HOST.test(word) && /[/,;)]|\S +\S/.test(between);
  return wrapper || sentence ? word : text.slice(scheme.index);
}

/** With no scheme, an address that names a port is taken to have no TLS. */
function readRelay(/** @type {string} */ address) {
  const text = address.replace(/\s/g, "");
  const scheme = /^[^/]*:\d+(\/|$)/.test(text) ? "http" : "https";
  try {
    const url = new URL(text.search(SCHEME) ? `${scheme}://${text}` : text.replace(/^ws/i, "http"));
    const usable = !(url.username || url.password || url.pathname.includes("//"));
    return usable && !text.startsWith("/") ? url.origin + url.pathname.replace(/\/$/, "") : null;
  } catch {
    return null;
  }
}

/** Without invisible marks, and with full-width letters as ordinary ones. */
function plain(/** @type {string} */ pasted) {
  return pasted.slice(0, LONGEST_PASTE).normalize("NFKC").replace(INVISIBLE, "");
}
