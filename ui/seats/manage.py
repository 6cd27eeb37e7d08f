"""What Manage does to a saved table. Each of these sits down at it unseen, for a moment.

So a table on this computer and one on a relay are handled alike, and the relay decides who may.
Each raises `Refusal`, and then has changed nothing.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from blackbox.engine.files import blaming, read_at_most, refusing
from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.messages import NameTable, WriteNote
from net import protocol as p
from net.addresses import LOOPBACK
from net.client import Client, transfers
from net.invite import Invite, new_code, relay_at
from net.relay.backups import backup
from net.relay.limits import Limits
from net.relay.running import RelayThread, listen
from net.relay.server import Policy
from ui.desktop.refusals import refusal_to
from ui.seats.drafts import Drafts
from ui.seats.tickets import Reach, Ticket, TicketProblem

log = logging.getLogger(__name__)

_GONE = (p.RelayReason.NO_SUCH_ROOM.code, p.RelayReason.ROOM_EXPIRED.code)
UNHURRIED = Limits(message_burst=10**6)


async def rename(ticket: Ticket, name: str) -> None:
    with _holding(ticket):
        async with _seated(ticket) as client:
            await client.command(NameTable(name))
            ticket.note_listing(client.view.listing)


async def back_up(
    ticket: Ticket, moving: bool = False, on_warning: Callable[[str], object] = log.warning
) -> bytes:
    with _holding(ticket):
        async with _seated(ticket) as client:
            await _send_notes(client, Drafts(ticket.folder))
            return await transfers.fetch_backup(client, moving, _pause(ticket), on_warning)


async def restore(path: Path) -> Ticket:
    """Makes a new table on this computer from a backup."""
    with blaming(path):
        data = read_at_most(path, backup.LARGEST)
    return await _lay_out(Ticket.issue(Reach.NETWORK, Invite("", new_code())), path.name, data)


async def copy(ticket: Ticket) -> Ticket:
    """It is kept where the first is, and has an invite of its own."""
    data, ending = await back_up(ticket), " (copy)"
    reach = ticket.data.reach if ticket.data.reach.runs_a_relay else Reach.RELAY
    twin = Ticket.issue(reach, Invite(ticket.data.relay, new_code()))
    await _lay_out(twin, "The copy", data)
    await rename(twin, (ticket.data.name or "A table")[: LONGEST_NAME - len(ending)] + ending)
    return twin


async def delete(ticket: Ticket) -> None:
    """Deletes the table itself, and not only this computer's ticket."""
    with _holding(ticket):
        if not ticket.data.reach.runs_a_relay:
            try:
                async with _seated(ticket) as client:
                    await transfers.delete_room(client)
            except Refusal as refusal:
                if refusal.code not in _GONE:
                    raise
        ticket.tear_up()


async def rehost(ticket: Ticket, reach: Reach, relay: str) -> Ticket:
    """The table keeps its code and its tokens, so each player's ticket is good at the new address.

    It leaves its old home only once the new one has it whole.
    """
    here, relay = ticket.data.reach.runs_a_relay, "" if reach.runs_a_relay else relay
    if (here and reach.runs_a_relay) or (not here and relay == ticket.data.relay):
        with _holding(ticket):
            ticket.note(reach=reach)
        return ticket
    data = await back_up(ticket, moving=True)
    moved = Ticket.issue(reach, Invite(relay, ticket.data.code, ticket.data.token))
    await _lay_out(moved, "The table", data)
    for id, refused in Drafts(ticket.folder).notes.items():
        Drafts(moved.folder).keep(id, refused.text, refused.was)
    with refusal_to(log.warning, "The table was left at its old address too:"):
        await delete(ticket)
    return moved


async def _lay_out(ticket: Ticket, name: str, data: bytes) -> Ticket:
    with refusing(name):
        contents = backup.read_backup(data)
    played = min(contents.played, datetime.now(UTC))
    hello = p.Create(p.PROTOCOL, ticket.data.token, contents.game)
    with _holding(ticket):
        try:
            ticket.amend(game=contents.game, seat=contents.seat, used=played)
            async with _seated(ticket, hello) as client:
                await _put(client, ticket, name, data)
            async with _seated(ticket) as client:
                ticket.note_listing(client.view.listing)
        except BaseException:
            ticket.tear_up()
            raise
    return ticket


async def _send_notes(client: Client, drafts: Drafts) -> None:
    """Sends the unsent notes, so that a backup has them. One that is refused stays a draft."""
    for id, unsent in drafts.notes.items():
        with suppress(Refusal):
            await client.command(WriteNote(id, unsent.text, unsent.was))
            drafts.keep(id, unsent.text, was=unsent.text)


async def _put(client: Client, ticket: Ticket, name: str, data: bytes) -> None:
    try:
        await transfers.put_backup(client, name, data, _pause(ticket))
    except Refusal as refusal:
        if refusal.code != p.RelayReason.ROOM_IN_USE.code:  # A room in use is not ours.
            with suppress(Refusal):
                await transfers.delete_room(client)
        raise


def _pause(ticket: Ticket) -> float:
    return 0 if ticket.data.reach.runs_a_relay else p.PIECE_PAUSE_S


@contextmanager
def _holding(ticket: Ticket) -> Iterator[None]:
    if not ticket.take():
        raise Refusal(TicketProblem.OPEN_ELSEWHERE)
    try:
        yield
    finally:
        ticket.put_back()


@asynccontextmanager
async def _seated(ticket: Ticket, hello: p.Hello | None = None) -> AsyncIterator[Client]:
    hello = hello or ticket.hello()
    async with AsyncExitStack() as stack:
        relay = ticket.data.relay
        if ticket.data.reach.runs_a_relay:
            policy = Policy(UNHURRIED, host_token=ticket.data.token)
            thread = RelayThread(listen(LOOPBACK, 0, or_any=False), ticket.folder, policy)
            stack.push_async_callback(thread.stop)
            await thread.started()
            relay = relay_at(LOOPBACK, thread.port)
        viewed = asyncio.Event()
        client: Client = Client(
            Invite(relay, ticket.data.code), hello, lambda: viewed.set() if client.view else None
        )
        tasks = asyncio.create_task(client.run()), asyncio.create_task(viewed.wait())
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if tasks[0].done():
                tasks[0].result()
            yield client
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
