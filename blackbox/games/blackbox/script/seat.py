"""A view, with the questions that every part of a script asks of it."""

from dataclasses import dataclass
from typing import Any

from blackbox.engine.line import LineEnd
from blackbox.games.blackbox.commands import Command
from blackbox.games.blackbox.prose import PASSAGES
from blackbox.games.blackbox.script.parts import Act, Cue
from blackbox.games.blackbox.state import MECH, OTHER
from blackbox.games.blackbox.view import Afterword, SeenAttempt, SeenPlayer, View

ACT, BACK = "act", "pause"
"""The two keys that every game has."""

LAST_MINUTE = 60_000
NEWS_MS = 20_000
"""How long a cue dwells on something that has just happened."""
_LAST_MINUTE_CUE_MS = 10_000


@dataclass(frozen=True)
class Seat:
    name: str
    view: View

    @property
    def mech(self) -> bool:
        return self.name == MECH

    @property
    def other(self) -> str:
        return OTHER[self.name]

    @property
    def friend(self) -> SeenPlayer | None:
        return self.view.players.get(self.other)

    @property
    def by_voice(self) -> bool:
        """The other player has no screen."""
        return self.view.by_voice if self.mech else self.view.mech_by_voice

    @property
    def friend_away(self) -> bool:
        return not self.by_voice and not (self.friend and self.friend.present)

    @property
    def friend_quiet(self) -> bool:
        return not self.by_voice and bool(self.friend and self.friend.quiet)

    @property
    def friend_watching(self) -> bool:
        """They have a screen, and it is on."""
        return not (self.by_voice or self.friend_away or self.friend_quiet)

    @property
    def my_end(self) -> LineEnd:
        return (self.view.line or {}).get(self.name, LineEnd())

    @property
    def their_end(self) -> LineEnd:
        return (self.view.line or {}).get(self.other, LineEnd())

    @property
    def on_comms(self) -> bool:
        """The two talk through the console, so no cue need tell them to work their call."""
        ends = self.my_end, self.their_end
        return any(end.joined for end in ends) and not any(end.declined for end in ends)

    @property
    def attempt(self) -> SeenAttempt | None:
        """The latest, unless another has begun."""
        return self.view.attempts[-1] if self.view.attempts and not self.view.repair else None

    @property
    def afterword(self) -> Afterword:
        return self.view.afterword or Afterword()

    @property
    def first_word(self) -> Cue:
        name = f": “{self.view.calls_other}”" if self.view.calls_other else ""
        return Cue(f"When you dare to learn whether they are still there, say their name{name}.")

    def worded(self, moment: str) -> str:
        """What this seat reads at one of the moments that a scenario can reword."""
        key = f"{self.name}_{moment}"
        return self.view.moments.get(key, PASSAGES[key])

    def offer(self, command: Command, label: str, key: str = "", **how: Any) -> tuple[Act, ...]:
        """An act, if the view offers that command."""
        return (Act(label, key, command, **how),) if command in self.view.offers else ()


def news(text: str, lasts_ms: int = NEWS_MS) -> Cue:
    return Cue(text, until_ms=lasts_ms)


def lull(last_minute: str = "") -> tuple[Cue, ...]:
    """While nothing presses, the cue line is free. A seat with a clock gets one more cue."""
    if not last_minute:
        return (Cue("", "dim"),)
    warning = Cue(last_minute, above_ms=LAST_MINUTE - _LAST_MINUTE_CUE_MS)
    return Cue("", "dim", above_ms=LAST_MINUTE), warning, Cue("", "dim")
