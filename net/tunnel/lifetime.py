"""A tunnel from first to last: get the program, open it, prove that it works, and watch it."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import NamedTuple, NoReturn

from websockets.exceptions import WebSocketException

from blackbox.engine.refusal import Refusal
from net.client.dial import dial
from net.client.failures import LinkProblem, explain
from net.invite import Invite, new_code
from net.tunnel import copies
from net.tunnel.cloudflared import Cloudflared
from net.tunnel.problems import TunnelProblem

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Waits:
    poll_s: float = 0.25
    give_up_s: float = 45
    settle_s: float = 25
    """A new name takes this long to resolve. Looked up sooner, it can be remembered as missing
    for half an hour, so nobody is told it and not even we look it up."""
    prove_s: float = 20
    first_trip_s: float = 15
    watch_s: float = 3
    trip_s: float = 4
    """A dead tunnel is known after two waits and two failed trips."""


WAITS = Waits()


class TunnelState(Enum):
    FETCHING = "Fetching cloudflared…"
    ASKING = "Asking Cloudflare for an address…"
    CONNECTING = "Connecting the tunnel…"
    SETTLING = "Your invite is on its way. A new address takes half a minute to work everywhere."
    UNPROVEN = (
        "The tunnel is up, but this computer cannot get through it, so the invite may not work. "
        "A filter on this network may be hiding it."
    )
    OPEN = "The tunnel is open."
    ADRIFT = (
        "The tunnel has lost touch with Cloudflare. If it gets back, the same invite will work. "
        "A new one will have a new invite."
    )


class TunnelNews(NamedTuple):
    state: TunnelState
    share: float | None = None
    """How much of a state is done, where that can be known."""
    address: str = ""
    """`https://NAME`, once it is safe to look up."""
    round_trip_s: float | None = None
    cause: str = ""
    """Why no round trip has worked, as a code for a bug report."""


async def keep_open(origin: str, folder: Path, tell: Callable[[TunnelNews], None]) -> NoReturn:
    """Keeps a tunnel to that relay until it is cancelled. Raises `Refusal` if there is none.

    `folder` is the data folder.
    """
    folder /= "cloudflared"
    if program := copies.installed():
        try:
            await _run(Cloudflared(program, origin, folder), tell)
        except Refusal as refusal:
            if refusal.reason is not TunnelProblem.TUNNEL_WONT_RUN or not copies.may_fetch():
                raise

    own = copies.OwnCopies(folder)
    if not (program := await own.kept()):
        tell(TunnelNews(TunnelState.FETCHING, 0))
        program = await own.fetch(lambda share: tell(TunnelNews(TunnelState.FETCHING, share)))
    refreshing = asyncio.create_task(own.refresh(program))
    try:
        await _run(Cloudflared(program, origin, folder), tell)
    except Refusal as refusal:
        outdated = refusal.reason is TunnelProblem.TUNNEL_FAILED and not refreshing.done()
        if outdated or refusal.reason is TunnelProblem.TUNNEL_WONT_RUN:
            own.discard(program)  # So that the next try is with the newest.
        raise
    finally:
        refreshing.cancel()


async def _run(cloudflared: Cloudflared, tell: Callable[[TunnelNews], None]) -> NoReturn:
    tell(TunnelNews(TunnelState.ASKING))
    async with cloudflared:
        address, named_at = await _connect(cloudflared, tell)
        while (age := time.monotonic() - named_at) < WAITS.settle_s:
            tell(TunnelNews(TunnelState.SETTLING, age / WAITS.settle_s))
            await cloudflared.wait(WAITS.poll_s)
        tell(TunnelNews(TunnelState.SETTLING, 1))
        await _watch(cloudflared, address, tell)


async def _connect(
    cloudflared: Cloudflared, tell: Callable[[TunnelNews], None]
) -> tuple[str, float]:
    """The address, and when it was given."""
    name = ""
    try:
        async with asyncio.timeout(WAITS.give_up_s):
            while not (name := await cloudflared.name()):
                await cloudflared.wait(WAITS.poll_s)
            named_at = time.monotonic()
            tell(TunnelNews(TunnelState.CONNECTING))
            while not await cloudflared.ready():
                await cloudflared.wait(WAITS.poll_s)
    except TimeoutError:
        if cloudflared.failure is TunnelProblem.FILTERED:
            raise Refusal(cloudflared.failure) from None
        problem = TunnelProblem.TUNNEL_NEVER_READY if name else TunnelProblem.TUNNEL_FAILED
        raise Refusal(problem) from None
    return f"https://{name}", named_at


async def _watch(
    cloudflared: Cloudflared, address: str, tell: Callable[[TunnelNews], None]
) -> NoReturn:
    """One missed check is no news: Cloudflare moves connections, and they are back in a moment."""
    told, misses, round_trip_s, cause = TunnelState.SETTLING, 0, None, ""
    doubted_at = time.monotonic() + WAITS.prove_s
    while True:
        proven = round_trip_s is not None
        # cloudflared can say that it is ready for minutes after its tunnel has died.
        if alive := proven or await cloudflared.ready():
            try:
                patience_s = WAITS.trip_s if proven else WAITS.first_trip_s
                round_trip_s = await round_trip(address, patience_s)
            except Refusal as refusal:
                log.info("No way through the tunnel: %s", cause := refusal.code)
                alive = not proven or refusal.reason is LinkProblem.RELAY_BUSY
        misses = 0 if alive else misses + 1
        if misses:
            state = TunnelState.ADRIFT if misses > 1 else told
        elif round_trip_s is not None:
            state = TunnelState.OPEN
        else:
            state = TunnelState.UNPROVEN if time.monotonic() > doubted_at else told
        if state is not told:
            tell(TunnelNews(told := state, address=address, round_trip_s=round_trip_s, cause=cause))
        await cloudflared.wait(WAITS.watch_s)


async def round_trip(address: str, patience_s: float = WAITS.first_trip_s) -> float:
    """The seconds that a message takes to that relay and back, as a guest's would."""
    invite = Invite(address, new_code())
    try:
        async with asyncio.timeout(patience_s), dial(invite, patience_s) as link:
            return await (await link.ping())
    except (OSError, WebSocketException, ImportError) as error:
        raise explain(error, invite) from error
