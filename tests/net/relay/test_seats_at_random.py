"""Strangers and players send any seat command in any order, across restarts.

The test keeps its own account of what the owner has granted, from the owner's commands alone.
"""

import json
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from net.relay.people import hash_of
from tests.net.relay.test_knocks import KNOCK
from tests.net.relay.test_owners import SECRET, request
from tests.net.wire import CODE, begin

STEPS = 120
COMMANDS = ("take_seat", "free_seat", "make_gm", "make_owner", "let_in", "turn_away")


class Crowd:
    def __init__(self, bench, owner, seats, seed):
        self.bench, self.seats, self.rng = bench, seats, Random(seed)
        self.wires = {owner.token: owner}
        self.tokens = [owner.token, *(f"{number}" * 32 for number in range(5))]
        self.owner, self.trusted = owner.token, {owner.token}
        self.heard = [owner]

    @property
    def room(self):
        return self.bench.rooms.find(CODE)

    async def step(self):
        token, chance = self.rng.choice(self.tokens), self.rng.random()
        if chance < 0.03:
            self.wires.clear()
            await self.bench.start()
        elif chance < 0.06:
            await self.bench.passes(6000)
        elif token not in self.wires:
            await self.arrive(token)
        elif chance < 0.25:
            self.wires.pop(token).drop()
        else:
            try:
                await self.act(self.wires[token])
            except ConnectionClosed:
                del self.wires[token]

    async def arrive(self, token):
        choose = self.rng.choice
        wire = await self.bench.open(choose([CODE] * 5 + [self.room.people.watch_code]), token)
        wishes = {"seat": choose([None, None, *self.seats]), "wants": choose(["any", "new"])}
        wishes |= {"knock": self.rng.random() < 0.4, "understands": KNOCK}
        await wire.send("join", protocol=1, token=token, **wishes)
        if (await wire.next("view", "refused", "knocking"))["type"] != "refused":
            self.wires[token] = wire
        self.heard.append(wire)

    async def act(self, wire):
        type, seat = self.rng.choice((*COMMANDS, "let_in", "other")), self.rng.choice(self.seats)
        if type == "other":
            asked = self.rng.choice(["fetch_backup", "delete_room"])
            if wire.token != self.owner:
                allowed = asked == "fetch_backup" and self.may_back_up(wire)
                assert await request(wire, asked) != "answer" or allowed
            return
        callers = self.room._knocks.callers
        knock = self.rng.choice(callers).id if callers else "none"
        id = f"{self.rng.random()}"
        await wire.send("command", id=id, command={"type": type, "seat": seat, "knock": knock})
        done = (await wire.next("ack", "refused"))["type"] == "ack"
        if done and wire.token == self.owner:
            self.granted(type, seat)

    def granted(self, type, seat):
        if type == "make_owner":
            self.owner = self.token_in(seat)
        self.trusted |= {self.owner, self.token_in("gm")}

    def may_back_up(self, wire):
        return wire.token in self.trusted or wire.seat in ("federation", "zeon")

    def token_in(self, seat):
        person = self.room.people.in_seat(seat)
        return next((t for t in self.tokens if person and hash_of(t) == person.token_hash), None)

    async def told_of(self, secret):
        """The tokens that have ever been sent it."""
        for wire in self.wires.values():
            try:
                await wire.ping()
            except ConnectionClosed:
                continue
        return {wire.token for wire in self.heard if secret in json.dumps(wire.seen)}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["mecha-borg-clock", "skirmish"])
async def test_a_table_gives_no_secret_deletion_or_lock_out_that_its_owner_did_not(
    bench, game, seed
):
    has_a_gm = game != "skirmish"
    owner = await bench.create(game=game, seat=None, understands=KNOCK)
    if has_a_gm:
        await owner.do("write_note", note="secret", text=SECRET)
    sides = ("gm", "pilot-1", "pilot-2") if has_a_gm else ("federation", "zeon")
    crowd = Crowd(bench, owner, (*sides, "watcher-1", "watcher-2"), seed)
    for _ in range(STEPS):
        await crowd.step()
        assert crowd.token_in("gm") in (None, *crowd.trusted)
    assert await crowd.told_of(SECRET) <= crowd.trusted

    await bench.start()
    owner = await bench.join(token=crowd.owner, wants="own")
    if has_a_gm:
        await owner.do("take_seat", seat="gm")
        assert SECRET in json.dumps(await owner.look())
    assert await request(owner, "delete_room") == "answer"


@pytest.mark.parametrize("seed", range(3))
async def test_a_begun_game_seats_nobody_whom_its_players_did_not_let_in(bench, seed):
    mech = await bench.create(understands=KNOCK)
    pilot = await bench.join(token="0" * 32, understands=KNOCK)
    await begin(mech, pilot)
    await mech.do("end")
    await pilot.do("last_words", text=SECRET)
    crowd = Crowd(bench, mech, ("mech", "pilot"), seed)
    crowd.wires[pilot.token] = pilot
    for _ in range(STEPS):
        before = crowd.token_in("mech"), crowd.token_in("pilot")
        callers = len(crowd.room._knocks.callers)
        await crowd.step()
        after = crowd.token_in("mech"), crowd.token_in("pilot")
        assert None not in after
        assert after == before or (callers and len({*after} & {*before}) == 1)
        crowd.trusted.add(after[1])
    assert await crowd.told_of(SECRET) - {mech.token} <= crowd.trusted
    assert SECRET not in json.dumps(mech.seen) or mech.token in crowd.trusted
