"""The map with its tools above it and a line of words below, and what each press sends."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal

from blackbox.engine.table.map import LAY_PICTURE, PAINT, Map, Square, Survey, Surveyed
from blackbox.engine.table.messages import Act, Answer
from blackbox.engine.table.view import View
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.seats.live import LiveSeat
from ui.table.map.hand import Hand
from ui.table.map.picture import Picture
from ui.table.map.surface import Surface
from ui.widgets.button import Button, Look
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Pane, Row
from ui.window.main import Window

KEYS = "Arrows choose a square, and Enter presses it."


class MapPane(Pane):
    pressed = Signal(str)
    """A unit, as if its card had been."""
    aimed = Signal()
    """The offer that was being aimed has been sent."""

    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat, self._hand = seat, Hand()
        self.surface = surface = Surface(self._hand)
        self._words = Prose(kind=Type.SMALL)
        self._confirm = Button("", self._do, lit=True)
        self._brushes: dict[str, Button] = {}
        self._tools = Row(gap=4)
        self._followed: object = None
        self._zooms = Pane(
            Row(self._zoom("\N{MINUS SIGN}", "out", -1), self._zoom("+", "in", 1), gap=0)
        )
        # Its height is fixed, or new words would move the map under the pointer.
        foot = Pane(Row(Grow(self._words), self._confirm, self._zooms, gap=4), height=42)
        super().__init__(Column(self._tools, Grow(surface), foot, gap=2))
        self.picture = Picture(seat, window, self)
        self.picture.changed.connect(self._draw)
        surface.pressed.connect(self._press)
        surface.dropped.connect(self._drop)
        surface.stroked.connect(self._paint)
        surface.pointed.connect(self._say)
        seat.refused.connect(self._refused)

    def set(self, view: View, selected: str, targets: Mapping[str, str], aiming: str) -> None:
        """`targets` are the units that a press would choose, each with its odds, if any."""
        hand, map = self._hand, view.board.map
        self.setHidden(map is None)
        if map is None:
            return
        before, editing = hand.map, PAINT in hand.offers
        if not self.surface.busy and (map.aims, aiming) != (before.aims, hand.aiming):
            hand.let_go()
        elif not self.surface.busy and map != before:
            hand.put_down()
        hand.set(view, map, targets, aiming)
        if (PAINT in hand.offers, map.brushes) != (editing, before.brushes):
            self._fill_tools(map)
        self.surface.selected = selected
        self._follow(map)
        self.picture.want(map.picture)
        self._draw()

    def _follow(self, map: Map) -> None:
        hand = self._hand
        ready = [(each.id, each.square) for each in map.tokens if each.state == "ready"]
        size, offers = (len(map.ground[0]), len(map.ground)), [aim.offer for aim in map.aims]
        occasion = size, ready, offers, hand.aiming, list(hand.targets)
        if occasion != self._followed:
            self._followed = occasion
            self.surface.follow()
            if hand.aiming and hand.aim:
                self.surface.setFocus()

    def _zoom(self, sign: str, way: str, steps: int) -> Button:
        button = Button(sign, partial(self.surface.zoom, steps), repeatable=True)
        button.setAccessibleName(f"Zoom {way}")
        return button

    def _fill_tools(self, map: Map) -> None:
        tool = partial(Button, look=Look.BARE)
        labels = {"": "Units"} | {brush.ground: brush.label for brush in map.brushes}
        self._brushes = {
            ground: tool(label, partial(self._take_brush, ground))
            for ground, label in (labels.items() if PAINT in self._hand.offers else ())
        }
        picture = [tool("Picture", self.picture.choose)] if LAY_PICTURE in self._hand.offers else []
        self._tools.refill([*self._brushes.values(), *picture, Grow()])

    def _take_brush(self, ground: str) -> None:
        self._hand.let_go()
        self._hand.brush = "" if ground == self._hand.brush else ground
        self.surface.setFocus()
        self._say()

    def _press(self, square: Square, precise: bool) -> None:
        """The first press on a square says what a second would do."""
        hand = self._hand
        again, token, aim = square == hand.cursor, hand.token_at(square), hand.aim
        hand.point(square)
        if hand.brush:
            hand.stroke = {square: None}
            self._paint()
        elif token and not (aim and aim.area) and not hand.band_at(square):
            hand.held = token.id if hand.can_lift(token) and hand.held != token.id else ""
            if token.id in hand.targets or not (token.hidden or (aim and token.id == aim.unit)):
                self.pressed.emit(token.id)
        elif hand.deed() and (again or (precise and hand.aiming and hand.band_at(square))):
            self._do()
        elif aim and aim.area:
            self._seat.ask(
                Survey(aim.offer, square.name), Surveyed, partial(self._surveyed, square)
            )
        self._say()

    def _surveyed(self, square: Square, surveyed: Surveyed) -> None:
        if square == self._hand.cursor and self._hand.aim and self._hand.aim.area:
            self._hand.surveyed = surveyed
            self._say()

    def _drop(self) -> None:
        """A square out of reach is sent all the same, so that the game says why not."""
        hand = self._hand
        home = hand.cursor and (token := hand.token_at(hand.cursor)) and token.id == hand.held
        if hand.deed():
            self._do()
        elif hand.aim and hand.cursor and not home:
            self._send(hand.take(hand.aim, hand.cursor))
        else:
            self._put_down()

    def _paint(self) -> None:
        if self._hand.stroke:
            self._send(self._hand.painted())

    def _do(self) -> None:
        if deed := self._hand.deed():
            self._send(deed.command)

    def _send(self, command: Act | Answer) -> None:
        """What was carried or painted stays as it is until the relay answers."""
        self._seat.send(command)
        if self._hand.aiming:
            self.aimed.emit()
        elif not (self._hand.carrying or self._hand.brush):
            self._put_down()

    def _refused(self) -> None:
        if not self.surface.busy:
            self._put_down()

    def _put_down(self) -> None:
        self._hand.let_go()
        self._draw()

    def _say(self) -> None:
        before = self._words.text()
        self._draw()
        if self._words.text() != before and not self.surface.busy:
            announce(self, f"{self._words.text()} {self._confirm.label}".strip())

    def _draw(self) -> None:
        hand = self._hand
        deed = None if hand.carrying else hand.deed()
        self._words.set(hand.words(), theme.BONE if hand.cursor else theme.DIM)
        self._confirm.set(deed.label if deed else "")
        self._confirm.setVisible(deed is not None)
        self._zooms.setVisible(deed is None)
        for ground, button in self._brushes.items():
            button.set(lit=ground == hand.brush, detail="In use" if ground == hand.brush else "")
        self.surface.setAccessibleDescription(f"{hand.words()} {KEYS}")
        self.surface.picture = self.picture.pixmap
        self.surface.update()
