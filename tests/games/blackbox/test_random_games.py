"""Random games through the relay's own rooms, played in pairs.

The twins get the same commands, and differ only in what the pilot may not know: the odds, the
time, and what the mech does unseen. Until something is rightly revealed, their pilots must get
the very same frames.
"""

import re
import tempfile
from itertools import count
from pathlib import Path

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec import Raw, json

from blackbox.engine.match import Match
from blackbox.engine.refusal import Refusal
from blackbox.engine.rules import Entry
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox import events as e
from blackbox.games.blackbox.effects import EFFECTS
from blackbox.games.blackbox.scenario import STANDARD
from net import protocol as p
from net.relay.limits import Limits
from net.relay.room import Room
from net.relay.storage.store import Store
from tests.games.blackbox.table import EVENING, RULES

SEATS = ("mech", "pilot")
IDS = st.sampled_from([*EFFECTS, "power_core", "ai_core", "teapot"])
ANY_COMMAND = st.one_of(
    st.sampled_from([c.Ready(), c.Start(), c.Resume(), c.AbortRepair(), c.LeaveCockpit()]),
    st.sampled_from([c.RunDiagnostics(), c.Report(), c.Roll(), c.Roll(0), c.PlayByVoice()]),
    *(st.builds(kind, IDS) for kind in (c.StartRepair, c.Activate, c.Deactivate)),
)
ODDS = st.lists(st.sampled_from([0, 50, 100, 100, 100]), min_size=15, max_size=15)


class Listener:
    """A connection that is always heard, and that drops an unchanged view as a real one does."""

    heard = 10**12
    understands = frozenset({p.SCRIPT})

    def __init__(self, twin):
        self.frames, self.shown = [], None
        self._twin, self._begun_or_resumed = twin, set()

    def welcome(self, game, seat):
        self.frames.append(seat)

    def show(self, view, script):
        if view != self.shown:
            self.shown = view
            frame = view + msgspec.json.encode(script)
            self.frames.append(re.sub(rb'"since":(\d+)', self._witnessed, frame))

    def _witnessed(self, since):
        """A recording is dated from an instant that is no secret: it was first sent as it came."""
        if since[1] not in self._begun_or_resumed:
            assert int(since[1]) == self._twin.now
            self._begun_or_resumed.add(since[1])
        return b""


class Twin:
    def __init__(self, code, store, odds):
        subsystems = [
            msgspec.structs.replace(each, probability=chance)
            for each, chance in zip(STANDARD.subsystems, odds, strict=True)
        ]
        options = {"repair_s": 40, "scenario": {"subsystems": msgspec.to_builtins(subsystems)}}
        self.now, self.ids = 0, count()
        self.room = Room(code, RULES, store, lambda sides: 42, Limits(), 0)
        self.room.open(p.Create(1, "mech", "blackbox", "mech", options=options), False, 0)
        self.lines = {seat: Listener(self) for seat in SEATS}
        for seat in SEATS:
            self.room.admit(p.Join(1, seat), self.lines[seat], False, 0)
        for seat in SEATS:
            self.send(seat, c.RecordVoices())
            self.send(seat, c.Ready())
        self.send("mech", c.Start())

    @property
    def state(self):
        return self.room.match.state

    def offers(self, seat):
        return json.decode(self.lines[seat].shown, type=RULES.view_type).offers

    def wait(self, millis):
        self.now += millis
        self.room.catch_up(self.now)

    def send(self, seat, command):
        message = p.Command(str(next(self.ids)), Raw(json.encode(command)))
        state, offered = self.state, self.lines[seat].shown and command in self.offers(seat)
        try:
            self.room.command(seat, seat, message, self.now)
        except Refusal as refusal:
            assert not offered
            assert self.state is state
            self.lines[seat].frames.append(refusal.message)
        else:
            assert state.phase != "ended"


class TwinGames(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.store = Store(Path(self.folder.name), today=EVENING.timestamp)
        self.revealed = False

    def teardown(self):
        self.store.close()
        self.folder.cleanup()

    @initialize(first=ODDS, second=ODDS)
    def begin(self, first, second):
        self.twins = [Twin("A", self.store, first), Twin("B", self.store, second)]

    def play(self, seat, command):
        if seat == "mech":  # An act that only one mech can make is rightly seen by its pilot.
            if len({command in twin.offers("mech") for twin in self.twins}) > 1:
                return
            verdicts = {twin.state.attempts[-1:] for twin in self.twins}
            self.revealed |= command == c.Report() and len(verdicts) > 1
        for twin in self.twins:
            twin.send(seat, command)
            self.revealed |= "hud" in twin.state.on

    @rule(seat=st.sampled_from(SEATS), command=ANY_COMMAND)
    def try_anything(self, seat, command):
        self.play(seat, command)

    @rule(seat=st.sampled_from(SEATS), data=st.data())
    def take_an_offer(self, seat, data):
        unwanted = c.End | c.Pause | c.Afterword
        offers = [each for each in self.twins[0].offers(seat) if not isinstance(each, unwanted)]
        if offers:
            self.play(seat, data.draw(st.sampled_from(offers)))

    @rule(subsystem=st.sampled_from(list(EFFECTS)), roll=st.integers(1, 100))
    def make_a_whole_attempt(self, subsystem, roll):
        self.play("pilot", c.StartRepair(subsystem))
        self.wait(40_000)
        self.play("mech", c.RunDiagnostics())
        self.play("pilot", c.Roll(roll))

    @rule(way_out=st.sampled_from(["ejection_seat", "door"]))
    def mend_the_uplink_and_get_the_pilot_out(self, way_out):
        for subsystem in ("uplink", way_out):
            self.make_a_whole_attempt(subsystem, roll=1)
        self.play("mech", c.Activate(way_out))
        self.play("pilot", c.LeaveCockpit())

    @rule(subsystem=st.sampled_from(list(EFFECTS)))
    def let_a_repair_come_due_in_one_game(self, subsystem):
        self.play("pilot", c.StartRepair(subsystem))
        self.twins[1].wait(40_000)

    @rule(seat=st.sampled_from(SEATS), millis=st.sampled_from([0, 700_000]))
    def pause_for_a_while(self, seat, millis):
        self.play(seat, c.Pause())
        self.wait(millis)
        self.try_anything("pilot", c.StartRepair("door"))
        for each in SEATS:
            self.play(each, c.Resume())

    @rule(millis=st.sampled_from([1, 39_999, 40_000, 120_000]))
    def wait(self, millis):
        for twin in self.twins:
            twin.wait(millis)

    @rule(millis=st.integers(1, 50_000))
    def let_time_pass_in_one_game(self, millis):
        self.twins[1].wait(millis)

    @rule()
    def one_mech_wakes(self):
        self.twins[1].send("mech", c.Wake())

    @precondition(lambda self: self.twins[1].state.gone("pilot"))
    @rule()
    def one_mech_uploads_after_the_parting(self):
        self.twins[1].send("mech", c.Activate("uplink"))

    @invariant()
    def the_pilots_get_the_same_frames(self):
        if not self.revealed and all(twin.state.phase != "ended" for twin in self.twins):
            assert self.twins[0].lines["pilot"].frames == self.twins[1].lines["pilot"].frames

    @invariant()
    def there_is_at_most_one_repair_at_a_time(self):
        under_way = 0
        for entry in self.twins[0].room.match.log:
            under_way += isinstance(entry.event, e.RepairStarted)
            under_way -= isinstance(entry.event, e.RepairAborted | e.Rolled)
            assert under_way in (0, 1)

    @invariant()
    def nothing_acts_at_or_after_zero(self):
        for twin in self.twins:
            late = [entry for entry in twin.room.match.log if entry.at >= 600_000]
            assert [(each.at, type(each.event)) for each in late] in (
                [],
                [(600_000, e.CoreExploded)],
            )
            assert bool(late) == (twin.room.match.time(twin.now) >= 600_000)

    @invariant()
    def the_stored_log_folds_to_the_live_state(self):
        log_type = list[Entry[RULES.event_type]]
        batches = self.store.load("A").batches
        log = [entry for batch in batches for entry in json.decode(batch, type=log_type)]
        assert Match(RULES, log).state == self.twins[0].state


TestTwinGames = TwinGames.TestCase
TestTwinGames.settings = settings(max_examples=70, stateful_step_count=35)
