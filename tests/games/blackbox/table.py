"""A game of Blackbox with the time and the dice in the test's hands. Times are in seconds."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec import json

from blackbox.engine import notices
from blackbox.engine.match import Match
from blackbox.engine.refusal import Refusal
from blackbox.engine.rules import Moment
from blackbox.games import GAMES

RULES = GAMES["blackbox"]
EVENING = datetime(2027, 1, 15, 20, 10, tzinfo=UTC)


class Table:
    def __init__(self, seats=("mech", "pilot"), **options):
        self.match, self.now, self.dice = Match(RULES), 0, []
        self.present = frozenset(seats)
        self._happen(RULES.open(options, self._moment()))
        for seat in seats:
            self.notice(notices.Seated(seat, ""))

    def begin(self):
        return self.mech("ready").pilot("ready").mech("start")

    def at(self, seconds):
        """Real time, pauses included."""
        self.now = round(seconds * 1000)
        while step := self.match.due(self.now):
            self.match.advance(step)
        return self

    def send(self, seat, kind, subsystem=None, **fields):
        fields |= {"subsystem": subsystem} if subsystem else {}
        command = json.decode(json.encode({"type": kind, **fields}), type=RULES.command_type)
        return self._happen(RULES.decide(self.match.state, seat, command, self._moment()))

    def mech(self, *command, **fields):
        return self.send("mech", *command, **fields)

    def pilot(self, *command, **fields):
        return self.send("pilot", *command, **fields)

    def notice(self, notice):
        return self._happen(RULES.notice(self.match.state, notice, self._moment()))

    def repair(self, subsystem, roll):
        """A whole attempt, starting now."""
        self.pilot("start_repair", subsystem)
        self.at((self.now + self.match.state.scenario.repair) / 1000)
        return self.mech("run_diagnostics").pilot("roll", value=roll)

    def refuses(self, seat, *command, **fields):
        """The refusal's code."""
        before = list(self.match.log)
        with pytest.raises(Refusal) as caught:
            self.send(seat, *command, **fields)
        assert self.match.log == before
        return caught.value.code

    def view(self, seat):
        """As it is on the wire."""
        view = RULES.view(self.match.state, seat, self.match.clock, self.present)
        return json.decode(json.encode(view))

    def status(self, subsystem, seat="mech"):
        return next(s for s in self.view(seat)["subsystems"] if s["id"] == subsystem).get("status")

    def _moment(self):
        at, date = self.match.time(self.now), EVENING + timedelta(milliseconds=self.now)
        return Moment(at, self.present, lambda sides: self.dice.pop(0), date)

    def _happen(self, events):
        self.match.advance(self.match.step(events, self.match.time(self.now), self.now))
        return self


def farewell():
    """A whole game with a secret on each side, for recordings."""
    table = Table().mech("name_other", name="Imogen").pilot("name_other", name="Old Bear").begin()
    table.at(9).mech("wake").at(14).pilot("wake").at(20).repair("uplink", 13).at(270)
    table.pilot("start_repair", "door").at(300).pilot("pause").at(330)
    table.mech("resume").pilot("resume").at(545).mech("run_diagnostics")
    table.dice = [15]
    table.at(550).pilot("roll").at(555).mech("report").at(560).mech("activate", "door")
    return table.at(580).pilot("leave_cockpit").at(600).mech("activate", "uplink").at(630)
