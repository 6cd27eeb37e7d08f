"""A relay that serves the page."""

import functools

from net import instants
from net.invite import Invite, relay_at
from tests.net.bench import UNHURRIED, Bench
from tests.net.proxy import LOOPBACK
from tests.net.wire import CODE
from ui.web import public_site


class ServingBench(Bench):
    """Its clock runs, as a browser's does, and `passes` moves it on besides. Every roll is 34."""

    def __init__(self, folder, site=functools.cache(public_site)):  # noqa: B008
        self.site = site
        super().__init__(folder)

    @property
    def now(self):
        return instants.now() + self._ahead

    @now.setter
    def now(self, instant):
        self._ahead = instant - instants.now()

    @property
    def address(self):
        return relay_at(LOOPBACK, self.port)

    @property
    def invite(self):
        return Invite(self.address, CODE)

    async def start(self, limits=UNHURRIED, **policy):
        await super().start(limits, **{"site": self.site} | policy)
