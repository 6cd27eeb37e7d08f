"""Deals prompts when they are wanted. ui/web/blackbox/dealer.js is its twin.

One comes as play begins, one whenever the player asks, and one in a long silence on the line.
Each fades, and nothing takes its place.
"""

from collections.abc import Sequence

from blackbox.engine.clock import Millis
from blackbox.games.blackbox.script.parts import Deck

SHOWN_MS = 24_000
SILENCE_MS = 25_000
MOST_REMEMBERED = 200


class Dealer:
    """Each game has a new one."""

    def __init__(self, seen: Sequence[str] = ()) -> None:
        self.seen = list(seen)
        """The prompts that this device has shown in any game, with the latest last."""
        self.showing = ""
        self._dealt = 0
        self._asked = False
        self._dealt_at: Millis = 0
        self._quiet_since: Millis = 0
        self._silence_filled = False
        """A silence gets one prompt. If the two stay silent after that, they mean it."""

    def ask(self) -> None:
        self._asked = True

    def hear_speech(self, now: Millis) -> None:
        self._quiet_since, self._silence_filled = now, False

    def follow(self, deck: Deck | None, now: Millis) -> Millis | None:
        """Updates `showing`, and gives the wait until it may change. With no deck, none shows."""
        if self.showing or not (deck and deck.listening):
            self._quiet_since = now
        if deck is None or now - self._dealt_at >= SHOWN_MS:
            self.showing = ""
        if deck is None:
            return None
        silent = now - self._quiet_since >= SILENCE_MS and not self._silence_filled
        if self._asked or silent or not self._dealt:
            self._deal(deck)
            self._dealt_at, self._asked, self._silence_filled = now, False, silent
        if self.showing:
            return self._dealt_at + SHOWN_MS - now
        if not deck.listening:
            return None
        return SILENCE_MS if self._silence_filled else self._quiet_since + SILENCE_MS - now

    def _deal(self, deck: Deck) -> None:
        """From the pile whose turn it is, or the next that has one unseen, or the longest ago."""
        turn = deck.turns[min(self._dealt, len(deck.turns) - 1)]
        prompts = [each for pile in deck.piles[turn:] + deck.piles[:turn] for each in pile]
        unseen = [each for each in prompts if each not in self.seen]
        self.showing = unseen[0] if unseen else min(prompts, key=self.seen.index)
        self._dealt += 1
        others = [each for each in self.seen if each != self.showing]
        self.seen = [*others, self.showing][-MOST_REMEMBERED:]
