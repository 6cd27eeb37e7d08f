"""Why a relay could not be reached, in a sentence that says what to do next."""

import errno
import socket
import ssl
from enum import unique
from http import HTTPStatus

from websockets import exceptions as ws

from blackbox.engine.refusal import Reason, Refusal
from net.client.dial import may_be_forbidden, proxy_for
from net.invite import Invite


@unique
class LinkProblem(Reason):
    UNKNOWN_HOST = "No computer called {place} was found: check the invite and your connection."
    NOT_LISTENING = (
        "Nothing is listening at {place}: ask the host to keep their table open and send the "
        "invite again."
    )
    UNREACHABLE = (
        "{place} does not answer: if you are not on the host's network or VPN, ask them to host "
        "again and choose Far away."
    )
    NETWORK_FORBIDDEN = (
        "{place} cannot be reached: if you are on the host's network, allow Blackbox in System "
        "Settings, Privacy & Security, Local Network, and join again."
    )
    UNTRUSTED = "The certificate of {place} cannot be trusted ({detail}), so nothing was sent."
    NO_TLS = "{place} does not speak TLS: the invite may need http:// in place of https://."
    NO_UPGRADE = (
        "{place} answered with a web page: a proxy on the way is not passing WebSocket "
        "connections on."
    )
    REDIRECTED = (
        "{place} points somewhere else: the invite may need https://, or this network may want "
        "you to sign in first."
    )
    NOT_A_RELAY = "{place} answered, but not as a Blackbox relay{detail}: check the invite."
    RELAY_BUSY = "The relay at {place} is busy; try again in a minute."
    RELAY_DOWN = "The relay behind {place} is not running; ask the host for a new invite."
    PROXY_FAILED = "This computer's proxy would not connect to {place} ({detail})."
    CUT_OFF = "The link to {place} was cut."
    MESSAGE_TOO_LARGE = "That is too large to send to the relay."
    RECORDING_CUT_OFF = "The link keeps failing before the recording arrives; try again later."
    UNREADABLE_VIEW = (
        "That table runs another version of Blackbox, which this program cannot read. It plays in "
        "a browser all the same."
    )


# What a proxy or tunnel answers when there is nothing behind it.
_GATEWAY_ERRORS = (HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT, 530)
_REFUSED = (f"[Errno {errno.ECONNREFUSED}]", "[WinError 1225]")


def explain(error: Exception, invite: Invite) -> Refusal:
    detail = ""
    if isinstance(error, ws.InvalidMessage) and isinstance(error.__cause__, EOFError | OSError):
        error = ConnectionError()  # The answer was not wrong: it never came.
    match error:
        case ssl.SSLCertVerificationError():
            why, detail = LinkProblem.UNTRUSTED, getattr(error, "verify_message", "") or str(error)
        case ssl.SSLError():
            why = LinkProblem.NO_TLS
        case ConnectionResetError(errno=None) if invite.secure and ":" in invite.place:
            why = LinkProblem.NO_TLS  # It hung up on the handshake, as a bare relay does.
        case socket.gaierror() | ConnectionRefusedError() if proxy_for(invite):
            why, detail = LinkProblem.PROXY_FAILED, "it cannot be reached"
        case socket.gaierror():
            why = LinkProblem.UNKNOWN_HOST
        case ConnectionRefusedError():
            why = LinkProblem.NOT_LISTENING
        case OSError() if any(code in str(error) for code in _REFUSED):  # One of several tried.
            why = LinkProblem.NOT_LISTENING
        case OSError() if may_be_forbidden(error, invite):
            why = LinkProblem.NETWORK_FORBIDDEN
        case ws.ConnectionClosed() | ConnectionError():
            why = LinkProblem.CUT_OFF
        case ws.InvalidProxy():  # Its full text would show the proxy's password.
            why, detail = LinkProblem.PROXY_FAILED, error.msg
        case ImportError():
            why, detail = LinkProblem.PROXY_FAILED, "it speaks only SOCKS, and Blackbox does not"
        case ws.ProxyError():
            why, detail = LinkProblem.PROXY_FAILED, str(error)
        case ws.InvalidStatus():
            status = error.response.status_code
            why, detail = _by_status(status), f" (HTTP {status})"
        case ws.WebSocketException():
            why = LinkProblem.NOT_A_RELAY
        case _:
            why = LinkProblem.UNREACHABLE
    return Refusal(why, place=invite.place, detail=detail)


def _by_status(status: int) -> LinkProblem:
    if status in (HTTPStatus.OK, HTTPStatus.UPGRADE_REQUIRED):
        return LinkProblem.NO_UPGRADE
    if 300 <= status < 400:
        return LinkProblem.REDIRECTED
    if status in (HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.TOO_MANY_REQUESTS):
        return LinkProblem.RELAY_BUSY
    return LinkProblem.RELAY_DOWN if status in _GATEWAY_ERRORS else LinkProblem.NOT_A_RELAY
