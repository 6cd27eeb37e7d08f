"""Invites: `http[s]://HOST[:PORT][/PREFIX]/rooms/CODE`, read as people really paste them."""

import html
import re
import secrets
import unicodedata
from contextlib import suppress
from enum import unique
from ipaddress import ip_address
from urllib.parse import urlsplit

from msgspec import Struct

from blackbox.engine.refusal import Common, Reason, Refusal

DEFAULT_PORT = 8309
CODE_LENGTH = 8
TOKEN_LENGTH = 32
LONGEST_PASTE = 20_000
LONGEST_ADDRESS = 500

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32.
_LOOK_ALIKES = str.maketrans("OIL", "011")
# A line can wrap anywhere.
_SCHEME = re.compile(r"(?:h\s*t\s*t\s*p|w\s*s)\s*s?\s*:\s*/\s*/", re.I)
_ROOMS = re.compile(r"\s*".join("/rooms") + r"\s*(?=/)", re.I)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
_GAP = r"[\s\-\u2010-\u2015]*"
_CODE = re.compile(rf"(?:{_GAP}[0-9a-z]){{{CODE_LENGTH}}}(?![0-9a-z])", re.I)
_SEAT = re.compile(rf"{_CODE.pattern}/?(?:\?\S*?)?#seat=([\w-]*)", re.I | re.A)
# A link inside a link has its punctuation escaped, once for each wrapper.
_ESCAPED = re.compile(r"%\s*(?:2\s*5\s*)*(2\s*[36DEF]|3\s*[ADF]|5\s*[BD])", re.I)
_PROOFPOINT = re.compile(r"https?-3A__[\w.-]+")  # It writes - for % and _ for /.
# The marks of a quoted or soft-wrapped line of mail, and Markdown's and JSON's backslashes.
_MARKUP = re.compile(r"(?<=\n)[> ]+|=\r?\n|\\(?=[-./:_\[\]])")
_BEFORE_A_LINK = re.compile(r"""[\s<>("'`*|?&=#“\u2018«「]|\[(?![0-9a-f]*:[0-9a-f]*:)""", re.I)
_HOST = re.compile(r"(?:[\w-]+(?:\.[\w-]+)+|[\w-]+(?=:\d)|\[.+\])(?::\d+)?(?:/|$)")


@unique
class InviteProblem(Reason):
    NOT_AN_INVITE = "That is not an invite: paste the whole link, which ends in /rooms/ and a code."
    BAD_CODE = "The code at the end of the invite should be eight letters and digits."
    BAD_ADDRESS = "That address cannot be read: it should look like https://relay.example.org."
    CUT_SHORT = "That seat link has lost its end: copy the whole of it again."
    SEVERAL_INVITES = "That holds more than one invite. Which is it to be: {invites}?"


class Invite(Struct, frozen=True):
    relay: str
    """`http[s]://HOST[:PORT][/PREFIX]`."""
    code: str
    token: str = ""
    """Only in a seat link, which takes that seat over."""

    def __str__(self) -> str:
        return f"{self.relay}/rooms/{self.code}"

    @property
    def link(self) -> str:
        """With the token in the fragment, which no server is sent."""
        return f"{self}#seat={self.token}" if self.token else str(self)

    @property
    def socket_url(self) -> str:
        return "ws" + str(self).removeprefix("http")

    @property
    def secure(self) -> bool:
        return self.relay.startswith("https")

    @property
    def place(self) -> str:
        """Host and port, for messages."""
        return urlsplit(self.relay).netloc

    @property
    def on_loopback(self) -> bool:
        host = urlsplit(self.relay).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    @property
    def nearby(self) -> bool:
        """Whether only this computer, its network or its VPN can reach it."""
        host = urlsplit(self.relay).hostname or ""
        try:
            return not ip_address(host).is_global
        except ValueError:
            return "." not in host or host.endswith(".local")


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_LENGTH)[:TOKEN_LENGTH]


def read_code(typed: str) -> str | None:
    """The code that some text starts with: in any case, with hyphens or spaces, O for 0."""
    found = _CODE.match(typed)
    code = re.sub(r"\W", "", found[0]).upper().translate(_LOOK_ALIKES) if found else "?"
    return code if set(code) <= set(_ALPHABET) else None


def read_invite(pasted: str) -> Invite:
    """As `read_invites`, where there is nobody to ask which one is meant."""
    first, *others = read_invites(pasted)
    if others:
        raise Refusal(InviteProblem.SEVERAL_INVITES, invites=f"{first} or {others[0]}")
    return first


def read_invites(pasted: str) -> list[Invite]:
    """Each different invite, out of whatever a chat or mail program put around it or broke it with.

    Raises `Refusal` if there is none.
    """
    text = _unwrapped(_plain(pasted))
    links: list[Invite] = []
    labels: list[Invite] = []
    problem = InviteProblem.BAD_CODE if _ROOMS.search(text) else InviteProblem.NOT_AN_INVITE
    for rooms in _ROOMS.finditer(text):
        if code := read_code(text[rooms.end() + 1 :]):
            problem = InviteProblem.BAD_ADDRESS
            token = _token_after(text[rooms.end() + 1 :])
            address = _address_ending(text[: rooms.start()][-LONGEST_ADDRESS:])
            with suppress(Refusal):
                invite = Invite(read_relay(address), code, token)
                (links if _SCHEME.match(address) else labels).append(invite)
    # A link is often shown without its scheme, beside the link itself.
    linked = {link.code for link in links}
    if found := links + [label for label in labels if label.code not in linked]:
        seats = {str(each) for each in found if each.token}
        return list(dict.fromkeys(each for each in found if each.token or str(each) not in seats))
    if len(pasted) > LONGEST_PASTE:
        raise Refusal(Common.TOO_LONG, what="What you paste", limit=LONGEST_PASTE)
    raise Refusal(problem)


def _token_after(code_and_rest: str) -> str:
    seat = _SEAT.match(code_and_rest)
    if seat and len(seat[1]) < TOKEN_LENGTH:
        raise Refusal(InviteProblem.CUT_SHORT)
    return seat[1] if seat else ""


def _unwrapped(text: str) -> str:
    text = _MARKUP.sub("", html.unescape(text))
    text = _PROOFPOINT.sub(lambda link: link[0].replace("-", "%").replace("_", "/"), text)
    return _ESCAPED.sub(lambda escape: bytes.fromhex("".join(escape[1].split())).decode(), text)


def _address_ending(text: str) -> str:
    """The relay's address with which some text ends. A link before it or around it is not it."""
    word = _BEFORE_A_LINK.split(text)[-1]
    schemes = list(_SCHEME.finditer(text))
    if not schemes:
        return word
    between = text[schemes[-1].end() : len(text) - len(word)]
    wrapper = re.search(r"[?#|<>]", between)
    # A wrapped line breaks a link too, but not after a path or a comma, nor twice with spaces.
    sentence = _HOST.match(word) and re.search(r"[/,;)]|\S +\S", between)
    return word if wrapper or sentence else text[schemes[-1].start() :]


def read_relay(typed: str) -> str:
    """A relay's address. With no scheme, one that names a port is taken to have no TLS."""
    text = "".join(_plain(typed).split())
    try:
        url = urlsplit(text if _SCHEME.match(text) else f"//{text}")
        port = url.port
        host = (url.hostname or "").encode("idna").decode()
    except ValueError as error:
        raise Refusal(InviteProblem.BAD_ADDRESS) from error
    if not re.fullmatch(r"[\w.:-]+", host) or "@" in url.netloc or "//" in url.path or port == 0:
        raise Refusal(InviteProblem.BAD_ADDRESS)
    secure = url.scheme in ("https", "wss") if url.scheme else port is None
    prefix = re.sub(r"/rooms/[\w-]{8,9}$", "", url.path.rstrip("/"))  # An old invite will do.
    return relay_at(host, port, secure) + prefix


def relay_at(host: str, port: int | None, secure: bool = False) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"{'https' if secure else 'http'}://{host}{f':{port}' if port else ''}"


def _plain(pasted: str) -> str:
    """Without invisible marks, and with full-width letters as ordinary ones."""
    return unicodedata.normalize("NFKC", pasted[:LONGEST_PASTE]).translate(_INVISIBLE)
