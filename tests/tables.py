"""Any table game in memory: loaded dice, exact odds, and a bot that plays from the view alone."""

import random
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction

import msgspec
import pytest

from blackbox.engine.clock import Clock
from blackbox.engine.match import Match
from blackbox.engine.notices import Seated
from blackbox.engine.presence import Presence, SeatPlan
from blackbox.engine.refusal import Refusal
from blackbox.engine.rules import Entry, Moment
from blackbox.engine.table.changes import between
from blackbox.engine.table.messages import Act, Answer, Changed, Pause, Resume, TypeDice, Undo


class PlayedTable:
    """Dice are scripted as `"d20=11 d6=5"`. A command must roll exactly those, in that order."""

    def __init__(self, rules, *seats, options=None, rng=None):
        self.rules, self.rng, self.match = rules, rng, Match(rules)
        self.gm = rules.seating.referees[0]
        self.present = {self.gm, *seats}
        self._script = []
        self.store(rules.open(options or {}, self.moment()))
        for seat in (self.gm, *seats):
            self.notice(Seated(seat, ""))

    @property
    def state(self):
        return self.match.state

    @property
    def game(self):
        return self.rules.state_format.read(self.state.game)

    @property
    def question(self):
        return self.state.asked.question if self.state.asked else None

    def sheet(self, unit, seat=None):
        """The text of each fact on a unit's sheet."""
        face = self.view(seat).board.cards[unit].face
        return [fact.text for section in face.sections for fact in section.facts]

    def marks(self, unit, seat=None):
        return [mark.label for mark in self.view(seat).board.cards[unit].face.marks]

    def moment(self, dice=None):
        return Moment(0, self.presence(), dice or self._roll)

    def presence(self):
        return Presence(self.present, plan=SeatPlan(owner=self.gm))

    def _roll(self, sides):
        if self.rng:
            return self.rng.randint(1, sides)
        assert self._script, f"a d{sides} was not expected after: {self.told()[-300:]}"
        die, face = self._script.pop(0).split("=")
        assert die == f"d{sides}", f"a d{sides} was rolled, not a {die}"
        return int(face)

    def store(self, events):
        self.match.advance(self.match.step(events, 0, 0))

    def notice(self, notice):
        self.store(self.rules.notice(self.state, notice, self.moment()))

    def send(self, command, seat=None, dice=""):
        self._script = dice.split()
        command = msgspec.json.decode(msgspec.json.encode(command), type=self.rules.command_type)
        self.store(self.rules.decide(self.state, seat or self.gm, command, self.moment()))
        assert not self._script, f"{self._script} were not rolled: {self.told()[-300:]}"
        return self

    def act(self, offer, dice="", /, by=None, **values):
        return self.send(Act(offer, values), by, dice)

    def answer(self, value=None, dice="", by=None):
        by = by or self.rules.seating.gm or self.waits_for()[0]
        return self.send(Answer(self.state.asked.id, value), by, dice)

    def waits_for(self):
        return self.rules.seating.asked(self.question.seats, self.present)

    def undo(self):
        return self.send(Undo())

    @contextmanager
    def rigged(self):
        """Sets up a position, with no rule looking on."""
        game = self.game
        yield game
        self.store([Changed(tuple(between(self.state.game, self.rules.state_format.write(game))))])

    @contextmanager
    def refuses(self, code):
        before = self.state
        with pytest.raises(Refusal) as caught:
            yield caught
        assert caught.value.reason.code == code
        assert self.state is before

    def view(self, seat=None):
        return self.rules.view(self.state, seat or self.gm, Clock(), self.presence())

    def offers(self, seat=None):
        return {offer.id: offer for offer in self.view(seat).offers}

    def choices(self):
        return [option.id for option in self.question.field.options]

    def told(self, seat=None):
        return " | ".join(line.text for line in self.view(seat).log if not line.struck)

    def restarted(self):
        """The match that a relay would read back from its store."""
        stored = msgspec.json.encode(self.match.log)
        log = msgspec.json.decode(stored, type=list[Entry[self.rules.event_type]])
        return Match(self.rules, log)

    def chances(self, offer, measure, depth=99, /, **values):
        """The exact distribution of `measure(game)` after an action, over all its dice.

        It stops at any question. Dice after the first `depth` show their highest face.
        """

        def play(dice):
            return self.rules.decide(self.state, self.gm, Act(offer, values), self.moment(dice))

        found = Counter()
        for events, weight in every_outcome(play, depth):
            after = self.match.step(events, 0, 0).state.game
            found[measure(self.rules.state_format.read(after))] += weight
        return found


def every_outcome(play, depth=99):
    """What `play(dice)` gives for each way that its first `depth` dice can fall, and how likely."""
    paths = [((), Fraction(1))]
    while paths:
        faces, weight = paths.pop()
        rolled = []

        def dice(sides, faces=faces, rolled=rolled):
            rolled.append(sides)
            return faces[len(rolled) - 1] if len(rolled) <= len(faces) else sides

        outcome = play(dice)
        if len(faces) < min(len(rolled), depth):
            sides = rolled[len(faces)]
            paths += [((*faces, face), weight / sides) for face in range(1, sides + 1)]
        else:
            yield outcome, weight


def mean(chances):
    return sum(value * weight for value, weight in chances.items())


class Bot:
    """Plays every seat. With `meddling`, it also edits, pauses, undoes and restarts, and checks."""

    WEIGHTS = {"first": 3.0, "bar": 1.0, "menu": 0.01}

    def __init__(self, table, seed, meddling=0.1):
        self.table, self.rng, self.meddling = table, random.Random(seed), meddling
        self.counts = Counter()

    def step(self):
        table, rng = self.table, self.rng
        for seat in (rng.choice(sorted(table.present)), *table.rules.seating.referees):
            view = table.view(seat)
            if view.question.field if view.question else self._usual(view):
                break
        if rng.random() < self.meddling:
            rng.choice([self._edit, self._pause, self._restart, self._swap_dice])(seat)
        elif view.question:
            self.counts["answers"] += 1
            table.answer(self.fill(view.question.field), by=seat)
        else:
            offers = [offer for offer in view.offers if not (offer.barred or self._shuns(offer))]
            assert self._usual(view), f"stuck: {view.board.cue}"
            (offer,) = rng.choices(offers, [self.weight(offer) for offer in offers])
            self._take(offer, seat)

    def weight(self, offer):
        return self.WEIGHTS[offer.place]

    def _shuns(self, offer):
        """A bot has no file to load, and no name for a new entry on a shelf."""
        return offer.edit or offer.id == "add" or any(e.kind == "file" for e in offer.fields)

    def _usual(self, view):
        return [offer for offer in view.offers if not (offer.barred or self._shuns(offer))]

    def _take(self, offer, seat):
        table, before = self.table, self.table.state
        fields = offer.fields
        if offer.edit:
            fields = self.rng.sample(fields, min(2, len(fields)))
        table.send(Act(offer.id, {field.name: self.fill(field) for field in fields}), seat)
        self.counts["edits" if offer.edit else "actions"] += 1
        if self.rng.random() < self.meddling:
            while table.question and not before.open and self.rng.random() < 0.7:
                table.answer(self.fill(table.question.field))
            table.undo()
            self.counts["undos"] += 1
            counted = {name: table.state.game[name] for name in table.rules.counters}
            expected = before.game | counted
            assert msgspec.json.encode(table.state.game) == msgspec.json.encode(expected)
            assert table.state.open == before.open

    def _edit(self, seat):
        if edits := [offer for offer in self.table.view(seat).offers if offer.edit]:
            self._take(self.rng.choice(edits), seat)

    def _pause(self, seat):
        self.table.send(Pause(), seat).send(Resume(), seat)

    def _restart(self, seat):
        restarted = self.table.restarted()
        self.counts["restarts at a question" if self.table.question else "restarts"] += 1
        assert msgspec.json.encode(restarted.state) == msgspec.json.encode(self.table.state)
        self.table.match = restarted

    def _swap_dice(self, seat):
        self.table.send(TypeDice(self.rng.random() < 0.3), seat)

    def fill(self, field):
        rng, ids = self.rng, [option.id for option in field.options]
        match field.kind:
            case "pick":
                return rng.choice(ids)
            case "picks":
                return rng.sample(ids, rng.randint(0, min(len(ids), 3)))
            case "flag":
                return rng.random() < 0.4
            case "number":
                near = (field.default or 0) + rng.randint(-2, 2)
                return min(max(near, field.low), field.high)
            case "dice":
                faces = " ".join(str(rng.randint(1, field.high)) for _ in range(field.low))
                return rng.choice([None, faces])
        return field.default
