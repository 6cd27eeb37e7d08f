"""What the player is pointing at, holding or painting, and the command that it comes to."""

from collections.abc import Mapping
from typing import NamedTuple

from blackbox.engine.table.map import PAINT, PLACE, Aim, Band, Map, Square, Surveyed, Token
from blackbox.engine.table.messages import Act, Answer
from blackbox.engine.table.view import View


class Deed(NamedTuple):
    label: str
    command: Act | Answer


class Hand:
    def __init__(self) -> None:
        self.map = Map(("",), "", ())
        self.offers: set[str] = set()
        self.targets: Mapping[str, str] = {}
        """The units that a press would choose, each with its odds."""
        self.aiming = ""
        """The offer that the player has chosen, and has yet to aim."""
        self.cursor: Square | None = None
        self.held = ""
        """The unit that has been picked up."""
        self.carrying = False
        """It is drawn at the cursor."""
        self.brush = ""
        self.stroke: dict[Square, None] = {}
        self.surveyed: Surveyed | None = None
        """What an area at the cursor would catch."""
        self._question = 0

    def set(self, view: View, map: Map, targets: Mapping[str, str], aiming: str) -> None:
        if (map.tokens, aiming) != (self.map.tokens, self.aiming):
            self.surveyed = None
        self.map, self.targets, self.aiming = map, targets, aiming
        self.offers = {offer.id for offer in view.offers}
        self._question = view.question.id if view.question else 0
        if aiming or targets or PAINT not in self.offers:
            self.brush = ""

    def point(self, square: Square | None) -> None:
        if square != self.cursor:
            self.cursor, self.surveyed = square, None

    def put_down(self) -> None:
        self.held, self.carrying, self.stroke = "", False, {}

    def let_go(self) -> None:
        self.put_down()
        self.point(None)

    @property
    def aim(self) -> Aim | None:
        """The one that was chosen, or else that of the unit whose move it is."""
        aims = (aim for aim in self.map.aims if self.held in ("", aim.unit))
        if self.aiming:
            return next((aim for aim in aims if aim.offer == self.aiming), None)
        return None if self.brush or self.targets else next((a for a in aims if a.drag), None)

    def interest(self) -> list[Square]:
        """What should be in view: first whose move it is, and then all that can be chosen."""
        tokens, aim = self.map.tokens, self.aim
        movers = [
            each for each in tokens if (each.id == aim.unit if aim else each.state == "ready")
        ]
        names = [each.square for each in movers or tokens]
        names += [each.square for each in tokens if each.id in self.targets]
        names += [name for band in (aim.reach if aim else ()) for name in band.squares]
        if aim and aim.area:
            names += [each.square for each in tokens if each.id in aim.near]
        return [Square.named(name) for name in names]

    def band_at(self, square: Square) -> Band | None:
        bands = self.aim.reach if self.aim else ()
        return next((band for band in bands if square.name in band.squares), None)

    def token_at(self, square: Square) -> Token | None:
        """Those that are standing and seen come first."""
        there = (token for token in self.map.tokens if token.square == square.name)
        return min(there, key=lambda token: (token.state == "out", token.hidden), default=None)

    def can_lift(self, token: Token) -> bool:
        if self.brush or token.id in self.targets or (self.aim and self.aim.area):
            return False
        aimed = any(aim.unit == token.id and aim.reach for aim in self.map.aims)
        return aimed or PLACE in self.offers

    def deed(self) -> Deed | None:
        """What a press on the cursor's square would do."""
        square, aim = self.cursor, self.aim
        if square is None:
            return None
        if aim and (self.band_at(square) or (self.surveyed and not self.surveyed.barred)):
            return Deed(f"{aim.verb} {square.name}", self.take(aim, square))
        there = self.token_at(square)
        if self.held and PLACE in self.offers and not (there and there.id == self.held):
            values = {"unit": self.held, "square": square.name}
            return Deed(f"Put on {square.name}", Act(PLACE, values))
        return None

    def take(self, aim: Aim, square: Square) -> Act | Answer:
        if aim.offer:
            return Act(aim.offer, {"square": square.name})
        return Answer(self._question, square.name)

    def painted(self) -> Act:
        squares = " ".join(square.name for square in self.stroke)
        return Act(PAINT, {"ground": self.brush, "squares": squares})

    def words(self) -> str:
        """What is at the cursor, or with none, what can be done."""
        meanings = {brush.ground: brush.meaning for brush in self.map.brushes}
        if (square := self.cursor) is None:
            if self.brush:
                return f"Drag to paint: {meanings[self.brush]}."
            return "Press a lit unit." if self.targets else (self.aim or self.map).hint
        if self.surveyed:
            return f"{square.name}: {self.surveyed.text}."
        token, band = self.token_at(square), self.band_at(square)
        facts = (
            token and token.name,
            token and token.note,
            band and band.note,
            meanings[self.map.ground[square.y][square.x]] if not (token or band) else "",
        )
        return f"{square.name}: {', '.join(each for each in facts if each)}."
