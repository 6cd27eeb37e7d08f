"""What the player is pointing at, holding or painting on the map, and what a press then does.

It has no Qt. ui/web/table/map/pointer.js is its twin, and both pass tests/ui/table/cases.json.
"""

from collections.abc import Mapping
from typing import NamedTuple

from blackbox.engine.table.map import PAINT, PLACE, Aim, Band, Map, Square, Survey, Surveyed, Token
from blackbox.engine.table.messages import Act, Answer
from blackbox.engine.table.screen.choices import Choice
from ui.table import words
from ui.table.hand import Hand


class Proposal(NamedTuple):
    """What a second press on a square would send."""

    label: str
    command: Act | Answer


class Pointer:
    def __init__(self) -> None:
        self.map = Map(("",), "", ())
        self.offers: set[str] = set()
        self.targets: Mapping[str, Choice] = {}
        """By the unit that stands for each."""
        self.aiming = ""
        """The offer that the player has chosen, and has yet to aim."""
        self.cursor: Square | None = None
        self.held = ""
        """The unit that has been picked up."""
        self.carrying = False
        """The held unit is being dragged, and is drawn at the cursor."""
        self.dragging = False
        """A drag or a stroke is under way."""
        self.brush = ""
        self.stroke: dict[Square, None] = {}
        self.surveyed: Surveyed | None = None
        """What an area at the cursor would catch."""
        self._question = 0

    def follow(self, hand: Hand, map: Map) -> None:
        view, targets, aiming = hand.view, hand.targets, hand.aiming
        if not self.dragging and (map.aims, aiming) != (self.map.aims, self.aiming):
            self.let_go()
        elif not self.dragging and map != self.map:
            self.put_down()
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
        """The aim that the player chose, or else the move of the unit whose turn it is."""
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
        near = {*self.targets, *(aim.near if aim else ())}
        names += [each.square for each in tokens if each.id in near]
        names += [name for band in (aim.reach if aim else ()) for name in band.squares]
        return [Square.named(name) for name in names]

    def band_at(self, square: Square) -> Band | None:
        bands = self.aim.reach if self.aim else ()
        return next((band for band in bands if square.name in band.squares), None)

    def token_at(self, square: Square) -> Token | None:
        return next((each for each in self.map.tokens[::-1] if each.square == square.name), None)

    def can_lift(self, token: Token) -> bool:
        if self.brush or token.id in self.targets or (self.aim and self.aim.area):
            return False
        aimed = any(aim.unit == token.id and aim.reach for aim in self.map.aims)
        return aimed or PLACE in self.offers

    def proposal(self) -> Proposal | None:
        square, aim = self.cursor, self.aim
        if square is None:
            return None
        if aim and (self.band_at(square) or (self.surveyed and not self.surveyed.barred)):
            return Proposal(f"{aim.verb} {square.name}", self._take(aim, square))
        there = self.token_at(square)
        if self.held and PLACE in self.offers and not (there and there.id == self.held):
            values = {"unit": self.held, "square": square.name}
            return Proposal(words.PUT_ON.format(square=square.name), Act(PLACE, values))
        return None

    def press(self, square: Square, by_mouse: bool) -> Act | Answer | Survey | Token | None:
        """A finger's first press on a square only says what a second would do. A token that is
        returned has been pressed, as its card might be."""
        again, token, aim = square == self.cursor, self.token_at(square), self.aim
        self.point(square)
        if self.brush:
            self.stroke = {square: None}
            return self.drop()
        if token and not (aim and aim.area) and not self.band_at(square):
            self.held = token.id if self.can_lift(token) and self.held != token.id else ""
            moving = aim and token.id == aim.unit
            return token if token.id in self.targets or not (token.hidden or moving) else None
        proposal = self.proposal()
        if proposal and (again or (by_mouse and self.aiming and self.band_at(square))):
            return proposal.command
        return Survey(aim.offer, square.name) if aim and aim.area else None

    def paint_to(self, square: Square | None) -> None:
        if square:
            joined = self.cursor.stroke(square) if self.cursor and self.stroke else ()
            self.stroke |= dict.fromkeys((*joined, square))
        self.point(square)

    def drop(self) -> Act | Answer | None:
        """Ends a drag. A square out of reach is sent all the same, so that the game says why."""
        self.dragging = False
        if self.brush:
            squares = " ".join(square.name for square in self.stroke)
            return Act(PAINT, {"ground": self.brush, "squares": squares}) if squares else None
        if proposal := self.proposal():
            return proposal.command
        there = self.cursor and self.token_at(self.cursor)
        if self.aim and self.cursor and not (there and there.id == self.held):
            return self._take(self.aim, self.cursor)
        self.let_go()
        return None

    def _take(self, aim: Aim, square: Square) -> Act | Answer:
        if aim.offer:
            return Act(aim.offer, {"square": square.name})
        return Answer(self._question, square.name)

    def caption(self) -> str:
        """What is at the cursor, or with none, what can be done."""
        meanings = {brush.ground: brush.meaning for brush in self.map.brushes}
        if (square := self.cursor) is None:
            if self.brush:
                return words.DRAG_TO_PAINT.format(ground=meanings[self.brush])
            return words.PRESS_A_TARGET if self.targets else (self.aim or self.map).hint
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
