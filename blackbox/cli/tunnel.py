"""`blackbox relay --tunnel`: a public address, kept up with nobody there to press a button."""

import asyncio
import logging
from collections.abc import Coroutine
from dataclasses import replace
from ipaddress import ip_address, ip_network
from pathlib import Path
from socket import socket
from typing import Any, NoReturn

from blackbox.engine.refusal import Refusal
from net.addresses import LOOPBACK
from net.invite import relay_at
from net.relay.ice import Ice
from net.relay.server import Policy
from net.tunnel import FORWARDED_HEADER, STUN, TERMS
from net.tunnel.lifetime import TunnelNews, TunnelState, keep_open

log = logging.getLogger(__name__)

PATIENCE_S = 120.0
"""How long a lost tunnel has to come back, and how long the rate limit is given after a failure."""


def trusted_by(policy: Policy, listener: socket) -> Policy:
    """The same policy, but taking Cloudflare's word for who each guest is.

    With no servers of its own for the call, it gets Cloudflare's STUN server too.
    """
    proxies = [*policy.proxies, ip_network(_way_in(listener))]
    ice = policy.ice if policy.ice.stun or policy.ice.turn else Ice(STUN)
    return replace(policy, proxies=proxies, forwarded_header=FORWARDED_HEADER, ice=ice)


def _way_in(listener: socket) -> str:
    """The address by which cloudflared reaches that listener, and from which it is seen to come."""
    host: str = listener.getsockname()[0]
    return LOOPBACK if ip_address(host).is_unspecified else host


async def beside(serving: Coroutine[Any, Any, None], listener: socket, folder: Path) -> None:
    """Runs a relay and its tunnel until the relay stops. Raises `Refusal` if either can't start."""
    origin = relay_at(_way_in(listener), listener.getsockname()[1])
    both = [asyncio.create_task(serving), asyncio.create_task(_publish(origin, folder))]
    try:
        [ended, *_], _ = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in both:
            task.cancel()
        await asyncio.wait(both)
    ended.result()


async def _publish(origin: str, folder: Path) -> NoReturn:
    log.info("%s", " ".join(TERMS.split()))
    state, published = None, ""

    def hear(news: TunnelNews) -> None:
        nonlocal state, published
        if news.state is not state:
            state = news.state
            log.info("%s", state.value)
            lost.reschedule(loop.time() + PATIENCE_S if state is TunnelState.ADRIFT else None)
        if state in (TunnelState.OPEN, TunnelState.UNPROVEN) and news.address != published:
            published = news.address
            print(f"public at {published}", flush=True)

    loop = asyncio.get_running_loop()
    while True:
        try:
            async with asyncio.timeout(None) as lost:
                await keep_open(origin, folder, hear)
        except TimeoutError:
            log.warning("The tunnel did not come back. Opening another.")
        except Refusal as refusal:
            if not published:
                raise
            log.warning("%s", refusal.message)
            await asyncio.sleep(PATIENCE_S)
