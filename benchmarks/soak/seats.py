"""The console's client and the browser's page, behind one face that speaks plain JSON."""

import asyncio
import json
from contextlib import asynccontextmanager

from msgspec import to_builtins

from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.client import Client, Pace
from net.invite import Invite

PACE = Pace(
    ping_s=0.3, unsteady=500, dead=1500, connect_s=2, first_retry_s=0.05, longest_retry_s=0.3
)

# The page keeps its link to itself, but hands it over on being told that the network is back.
CATCH_THE_LINK = """() => {
  const { Client } = loader.valuesOf("client/client.js");
  const { distrust } = Client.prototype;
  Client.prototype.distrust = function (off) { window.link = this; distrust.call(this, off); };
  dispatchEvent(new Event("online"));
}"""


class ConsoleSeat:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def look(self) -> tuple[str, dict]:
        return self._client.seat, json.loads(json.dumps(to_builtins(self._client.view)))

    async def command(self, command: dict, shelf_life: int) -> str:
        """Gives `ack`, or the code of the refusal."""
        try:
            await self._client.command(command, shelf_life)
        except Refusal as refusal:
            return refusal.code
        return "ack"

    async def recording(self) -> dict:
        return json.loads(await self._client.fetch_recording())


class PageSeat:
    def __init__(self, phone) -> None:
        self._run = phone.run

    async def look(self) -> tuple[str, dict]:
        return await self._run("[link.seat, link.view]")

    async def command(self, command: dict, shelf_life: int) -> str:
        script = "sent => link.command(...sent).then(() => 'ack', (refusal) => refusal.code)"
        return await self._run(script, [command, shelf_life])

    async def recording(self) -> dict:
        while not (recording := await self._run("link.fetchRecording()")):
            pass  # The player was told to try again.
        return recording


@asynccontextmanager
async def at_a_console(invite: Invite, hello: p.Hello):
    client = Client(invite, hello, pace=PACE)

    async def stay_connected() -> None:
        """The client gives up on a first try that fails. A player would try again."""
        while True:
            try:
                await client.run()
            except Refusal:
                if client.view:
                    raise
            await asyncio.sleep(PACE.first_retry_s)

    async with asyncio.TaskGroup() as group:
        staying = group.create_task(stay_connected())
        while client.view is None:
            await asyncio.sleep(0.01)
        yield ConsoleSeat(client)
        staying.cancel()


@asynccontextmanager
async def in_a_browser(invite: Invite, chromium):
    phone = await chromium.phone()
    try:
        await phone.sit(invite)
        await phone.run(CATCH_THE_LINK)
        yield PageSeat(phone)
        assert not phone.faults, phone.faults
    finally:
        await phone.close()
