"""Introduces the two ends of a room's call. It carries no sound, and stores nothing.

Each person's end is carried by one connection: their seat's own, or their headset's. An end names
each of its tries at the call. Whenever the pair of names changes, both are told to dial afresh, and
only one to make the offer, so that offers never collide. What is for an earlier pair is dropped.
"""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from blackbox.engine.clock import Millis
from blackbox.engine.line import LineEnd
from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.headset import headset_key
from net.relay.peer import Peer
from net.relay.people import People


@dataclass(eq=False)
class _Jack:
    """One person's place on the board."""

    end: LineEnd = LineEnd()  # noqa: RUF009
    carrier: Peer | None = None
    attempt: str = ""
    deaf_since: Millis | None = None
    headset: Peer | None = None
    key: str = ""
    """The one that the headset showed."""


class Switchboard:
    """People are known here by their numbers, so a swap of seats leaves the call alone."""

    def __init__(self) -> None:
        self._jacks: dict[int, _Jack] = {}
        self._call = ""

    @property
    def headsets(self) -> Mapping[int, Peer]:
        return {person: jack.headset for person, jack in self._jacks.items() if jack.headset}

    @property
    def ends(self) -> Mapping[int, LineEnd]:
        return {
            person: replace(jack.end, headset=jack.headset is not None)
            for person, jack in self._jacks.items()
        }

    @property
    def dead_since(self) -> Millis | None:
        """When a line that both still want last carried sound both ways, if it does not now."""
        jacks = self._jacks.values()
        if any(jack.end.declined for jack in jacks):
            return None
        return min((jack.deaf_since for jack in jacks if jack.deaf_since is not None), default=None)

    def forget_the_break(self) -> None:
        """Players who go on without the line are not stopped for it again."""
        for jack in self._jacks.values():
            jack.deaf_since = None

    def forget_the_last_game(self) -> None:
        """For ends that have no page to say that they have not joined this one."""
        for jack in self._jacks.values():
            if jack.carrier is None:
                jack.end = replace(jack.end, joined=False)

    # Coming and going

    def plug_in(self, headset: Peer, key: str, people: People) -> int:
        """Returns whose it is. Raises `Refusal`."""
        for person, their_key in _keys(people).items():
            if hmac.compare_digest(key.encode(), their_key.encode()):
                jack = self._jacks.setdefault(person, _Jack())
                self._dismiss_headset(jack, p.RelayReason.HEADSET_REPLACED)
                jack.headset, jack.key = headset, key
                return person
        raise Refusal(p.RelayReason.UNKNOWN_HEADSET)

    def unplug(self, peer: Peer) -> bool:
        """False if it had no part in the call. The call may well go on without the relay."""
        jack = next((e for e in self._jacks.values() if peer in (e.headset, e.carrier)), None)
        if jack and peer is jack.headset:
            jack.headset = None
        if jack and peer is jack.carrier:
            if [each for each in self._jacks.values() if each.end.hears] == [jack]:
                jack.deaf_since = peer.heard  # No end is left that would notice the silence.
            jack.carrier, jack.attempt, self._call = None, "", ""
            jack.end = LineEnd(joined=jack.end.joined, declined=jack.end.declined)
        return jack is not None

    def reseat(self, people: People) -> None:
        """An end, and a headset, last only as long as the seat."""
        keys = _keys(people) if self._jacks else {}
        for person, jack in list(self._jacks.items()):
            if jack.key != keys.get(person):
                self._dismiss_headset(jack, p.RelayReason.UNKNOWN_HEADSET)
            if person not in keys:
                del self._jacks[person]

    # What an end sends

    def report(self, peer: Peer, report: p.Line, ice: tuple[p.IceServer, ...], now: Millis) -> None:
        jack = self._jacks.setdefault(self._person(peer), _Jack())
        if peer is not jack.carrier:
            if jack.attempt and not report.attempt:  # An idle page takes nothing from a live one.
                return
            if report.attempt and peer is not jack.headset:
                self._dismiss_headset(jack, p.RelayReason.HEADSET_REPLACED)
            jack.carrier, self._call = peer, ""
        jack.end, jack.attempt = report.end, report.attempt
        if report.end.hears or report.end.declined:
            jack.deaf_since = None
        elif report.silent_ms and jack.deaf_since is None:
            jack.deaf_since = now - report.silent_ms
        self._dial(ice)

    def introduce(self, peer: Peer, message: p.Introduce) -> None:
        carriers = [jack.carrier for jack in self._jacks.values()]
        if peer not in carriers:
            raise Refusal(p.RelayReason.NOT_ON_THE_LINE)
        for other in carriers:
            if other and other is not peer and message.call == self._call:
                other.post(message)

    def pass_aside(self, peer: Peer, message: p.Aside, seated: Mapping[int, Peer]) -> None:
        """From a seat to its headset, or back. If that is not there, it is lost."""
        person = self._person(peer)
        if partner := (self.headsets if peer.person else seated).get(person):
            partner.post(message)

    def _dial(self, ice: tuple[p.IceServer, ...]) -> None:
        calling = [jack for _, jack in sorted(self._jacks.items()) if jack.attempt]
        call = " ".join(jack.attempt for jack in calling) if len(calling) == 2 else ""
        if call and call != self._call:
            for jack in calling:
                assert jack.carrier
                jack.carrier.post(p.Dial(call, offer=jack is calling[0], ice_servers=ice))
        self._call = call

    def _person(self, peer: Peer) -> int:
        wearer = next((person for person, each in self.headsets.items() if each is peer), None)
        if person := peer.person or wearer:
            return person
        raise Refusal(p.RelayReason.NOT_SEATED)

    def _dismiss_headset(self, jack: _Jack, why: p.RelayReason) -> None:
        if headset := jack.headset:
            self.unplug(headset)
            headset.dismiss(Refusal(why), p.Close.TAKEN_OVER)


def _keys(people: People) -> dict[int, str]:
    seated = (each for each in people.everybody if each.seat and each.token_hash)
    return {each.number: headset_key(each.token_hash) for each in seated}
