"""The map with its tools above it and a line of words below, and what each press sends."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QPixmap

from blackbox.engine import picture
from blackbox.engine.files import blaming
from blackbox.engine.table.map import LAY_PICTURE, PAINT, Map, Square, Survey, Surveyed, Token
from blackbox.engine.table.messages import Act, Answer
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.seats.live import LiveSeat
from ui.table import words
from ui.table.hand import Hand
from ui.table.map.pointer import Pointer
from ui.table.map.surface import ZOOM_STEP, Surface
from ui.table.pictures import ask_for_picture, decode
from ui.widgets.button import Button, Look
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Item, Pane, Row
from ui.window.main import Window


class MapPane(Pane):
    pressed = Signal(str)
    """The id of a unit whose token was pressed."""
    aimed = Signal()
    """The offer that was being aimed has been sent."""

    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat, self._window, self._pointer = seat, window, Pointer()
        self.surface = surface = Surface(self._pointer)
        self._words = Prose(kind=Type.SMALL)
        self._confirm = Button("", self._confirmed, lit=True)
        self._tools = Row(gap=4)
        self._followed: object = None
        zooms = self._zoom("\N{MINUS SIGN}", "out", -1), self._zoom("+", "in", 1)
        self._zooms = Pane(Row(*zooms, gap=0))
        # Its height is fixed, or new words would move the map under the pointer.
        foot = Pane(Row(Grow(self._words), self._confirm, self._zooms, gap=4), height=42)
        super().__init__(Column(self._tools, Grow(surface), foot, gap=2))
        surface.pressed.connect(lambda *press: self._act(self._pointer.press(*press)))
        surface.dropped.connect(lambda: self._act(self._pointer.drop()))
        surface.pointed.connect(self._say)
        seat.refused.connect(self._refused)

    def set(self, hand: Hand, pictures: Mapping[str, QPixmap | None]) -> None:
        map = hand.view.board.map
        self.setHidden(map is None or hand.scene is not None)
        if map is None:
            return
        self._pointer.follow(hand, map)
        cards = hand.view.board.cards.values()
        self.surface.portraits = {card.id: pictures.get(card.face.picture) for card in cards}
        self.surface.picture, self.surface.selected = pictures.get(map.picture), hand.unit
        self._follow(map)
        self._draw()

    def send_picture(self, path: Path) -> None:
        """It goes as it is, to be laid under the grid. Raises `Refusal`."""
        with blaming(path), path.open("rb") as file:
            data = file.read(picture.LARGEST + 1)
        picture.check(data)
        decode(data)
        self._window.say(words.SENDING_PICTURE)
        self._seat.send_picture(data, self._lay_picture)

    def _lay_picture(self, id: str) -> None:
        self._seat.submit(Act(LAY_PICTURE, {"picture": id}), self._window.unsay)

    def _follow(self, map: Map) -> None:
        pointer = self._pointer
        ready = [(each.id, each.square) for each in map.tokens if each.state == "ready"]
        size, offers = (len(map.ground[0]), len(map.ground)), [aim.offer for aim in map.aims]
        occasion = size, ready, offers, pointer.aiming, list(pointer.targets)
        if occasion != self._followed:
            self._followed = occasion
            self.surface.follow()
            if pointer.aiming and pointer.aim:
                self.surface.setFocus()

    def _zoom(self, sign: str, way: str, steps: int) -> Button:
        button = Button(sign, partial(self.surface.zoom, ZOOM_STEP**steps), repeatable=True)
        button.setAccessibleName(f"Zoom {way}")
        return button

    def _new_tools(self) -> Iterator[Item]:
        pointer, tool = self._pointer, partial(Button, look=Look.BARE)
        labels = {"": "Units"} | {brush.ground: brush.label for brush in pointer.map.brushes}
        for ground, label in labels.items() if PAINT in pointer.offers else ():
            take, lit = partial(self._take_brush, ground), ground == pointer.brush
            yield tool(label, take, lit=lit, detail="In use" if lit else "")
        if LAY_PICTURE in pointer.offers:
            yield tool("Picture", partial(ask_for_picture, self._window, self.send_picture))
        yield Grow()

    def _take_brush(self, ground: str) -> None:
        self._pointer.let_go()
        self._pointer.brush = "" if ground == self._pointer.brush else ground
        self.surface.setFocus()
        self._say()

    def _act(self, outcome: Act | Answer | Survey | Token | None) -> None:
        match outcome:
            case Token():
                self.pressed.emit(outcome.id)
            case Survey():
                self._seat.ask(outcome, Surveyed, partial(self._surveyed, self._pointer.cursor))
            case Act() | Answer():
                self._send(outcome)
        self._say()

    def _surveyed(self, square: Square | None, surveyed: Surveyed) -> None:
        if square == self._pointer.cursor and self._pointer.aim and self._pointer.aim.area:
            self._pointer.surveyed = surveyed
            self._say()

    def _confirmed(self) -> None:
        if proposal := self._pointer.proposal():
            self._act(proposal.command)

    def _send(self, command: Act | Answer) -> None:
        """What was carried or painted stays as it is until the relay answers."""
        self._seat.send(command)
        if self._pointer.aiming:
            self.aimed.emit()
        elif not (self._pointer.carrying or self._pointer.brush):
            self._put_down()

    def _refused(self) -> None:
        if not self._pointer.dragging:
            self._put_down()

    def _put_down(self) -> None:
        self._pointer.let_go()
        self._draw()

    def _say(self) -> None:
        before = self._words.text()
        self._draw()
        if self._words.text() != before and not self._pointer.dragging:
            announce(self, f"{self._words.text()} {self._confirm.label}".strip())

    def _draw(self) -> None:
        pointer = self._pointer
        proposal = None if pointer.carrying else pointer.proposal()
        self._words.set(pointer.caption(), theme.BONE if pointer.cursor else theme.DIM)
        self._confirm.set(proposal.label if proposal else "")
        self._confirm.setVisible(proposal is not None)
        self._zooms.setVisible(proposal is None)
        tools = PAINT in pointer.offers, pointer.map.brushes, pointer.brush
        self._tools.refill_for(tools, self._new_tools())
        self.surface.setAccessibleDescription(f"{pointer.caption()} {words.MAP_KEYS}")
        if not pointer.dragging:
            meaning = pointer.aiming, pointer.brush, [*pointer.targets], proposal
            self.surface.meaning = repr(meaning)
        self.surface.update()
