"""Everything between the header and the bar. It draws a view, live or replayed."""

from collections.abc import Mapping
from enum import Enum

from PySide6.QtCore import Signal
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from blackbox.engine.table.view import View
from ui.look import theme
from ui.look.theme import px
from ui.table.dice import LastRoll
from ui.table.field.places import Places
from ui.table.flow import Flow
from ui.table.gauges import MeterLabel, TrackDial, TrackStrip
from ui.table.hand import Hand
from ui.table.log import Log
from ui.table.scene import ScenePlate
from ui.table.side.panel import Notice, Panel
from ui.table.side.sheet import Sheet
from ui.widgets.layout import Column, Grow, Pane, Plate, Row

SHEET, PANEL, ROLL = 296, 400, 176
"""The widths of the sheet, of a panel in its place, and of the last roll."""
NOT_THE_FIELD, NOT_A_WALL = 385, 255
"""The height kept for all but the field. It is fixed, so that a taller bar moves no token."""
UNDER_A_MAP = 100
STACKED = 420
"""With enlarged text the parts lie one above another, and a map, dial or side has this height."""


class TableShape(Enum):
    """The value is the width of a column for the roll and the log, if they have one."""

    DESK = 0
    """The roll and the log lie under the field."""
    MAP = 240
    WALL = 320
    """A shared display, or a table with only a track. Everything is larger."""


class Tabletop(Pane):
    pressed = Signal(str)
    """A unit, or a place that is being aimed at."""

    def __init__(self) -> None:
        self.track, self.dial, self._meters = TrackStrip(), TrackDial(), Flow(gap=4)
        self.places, self.log, self.roll = Places(), Log(), LastRoll()
        self.sheet, self._notice, self.scene = Sheet(), Notice(), ScenePlate()
        self.panel: Panel | None = None
        self._map: QWidget | None = None
        self._journal = Column(Grow(self.log), gap=4, margin=(10, 7))
        self._roll_box = Pane(Column(self.roll))
        self._talk_box = Row(Grow(Plate(self._journal)), self._roll_box, gap=8)
        self._talk = Pane(self._talk_box)
        self._main = Column(self.track, Grow(self.dial), self._meters, self.places, gap=8)
        self._main.insertWidget(self._main.indexOf(self.places), self.scene, 2)
        self.main = Pane(self._main)
        self._side_box = Column(self.sheet, self._notice)
        self._side = Pane(self._side_box)
        self._row = Row(Grow(self.main), self._side, gap=10)
        self.shape, self._side_width = TableShape.DESK, SHEET
        self._strip = False
        """A map or a scene has the field's room."""
        self._main.add(Grow(self._talk))
        super().__init__(self._row)
        self._shown_meters: object = None
        self.places.pressed.connect(self.pressed)
        self.places.explaining.connect(self.sheet.explain)

    def add_live_parts(self, map: QWidget, invite: QWidget, dice: QWidget) -> None:
        """A replay has none of these. Under a map, the field becomes a strip."""
        self._map = map
        self._main.insertWidget(self._main.indexOf(self.places), map, 9)
        self._main.insertWidget(self._main.indexOf(self.places) + 1, invite)
        self._journal.addWidget(dice)

    def show_panel(self, panel: Panel | None) -> None:
        """The next `set` shows the panel in the sheet's place."""
        if self.panel:
            self.window().setFocus()  # Or the focus would move to a neighbour, for Enter to press.
            self.panel.hide()
            if not self.panel.lasts:
                self.panel.deleteLater()
        self.panel = panel
        if panel:
            self._side_box.addWidget(panel)

    def set(self, hand: Hand, pictures: Mapping[str, QPixmap | None] = {}) -> None:
        view, script, board = hand.view, hand.script, hand.view.board
        scene = hand.scene
        only_a_track = bool(board.track) and not (board.groups or scene)
        wall, mapped = script.display or only_a_track, bool(board.map and self._map)
        shape = TableShape.WALL if wall else TableShape.MAP if mapped else TableShape.DESK
        self._reshape(shape, strip=mapped or bool(scene))
        self.scene.set(scene, pictures.get(scene.picture) if scene else None)
        self.track.setVisible(bool(board.track) and not only_a_track)
        self.dial.setVisible(only_a_track)
        if board.track:
            (self.dial if only_a_track else self.track).set(board.track)
        if (board.meters, wall) != self._shown_meters:
            self._shown_meters = (board.meters, wall)
            self._meters.fill(MeterLabel(meter, wall) for meter in board.meters)
        self._meters.setVisible(bool(board.meters))

        self.places.setVisible(bool(board.groups))
        self.places.set(hand, pictures)
        self.log.follow(view.log)
        self.roll.set(script.rolls)
        self._roll_box.setVisible(bool(script.rolls) or (view.may_roll and view.phase == "running"))
        self._set_side(view, hand.picked if script.display else hand.unit, bool(hand.picked))
        card = self.sheet.card
        self.sheet.portrait.set(pictures.get(card.face.picture) if card else None)

    def _set_side(self, view: View, unit: str, picked: bool) -> None:
        """The sheet of a unit that the player `picked` comes before a notice."""
        card, notice = view.board.cards.get(unit), view.board.notice
        shown: QWidget | None = self.panel
        if not shown and card and (picked or not notice):
            self.sheet.set(view, card)
            shown = self.sheet
        elif not shown and notice and notice.paragraphs:
            self._notice.set(notice)
            shown = self._notice
        for each in (self.sheet, self._notice):
            each.setVisible(each is shown)
        if self.panel:
            self.panel.show()
        self._side.setVisible(shown is not None)
        # The map comes first.
        self._talk.setVisible(not (self.shape is TableShape.MAP and self.panel))
        width = SHEET if shown is self.sheet else PANEL
        if width != self._side_width or theme.scale.enlarged:
            self._side_width = width
            self._rescale()

    def _reshape(self, shape: TableShape, strip: bool) -> None:
        if (shape, strip) == (self.shape, self._strip):
            return
        self.shape, self._strip, beside = shape, strip, shape is not TableShape.DESK
        self.roll.grand = self.track.grand = shape is TableShape.WALL
        self.track.updateGeometry()
        for layout in (self._main, self._row):
            layout.removeWidget(self._talk)
        if beside:
            self._row.insertWidget(1, self._talk)
        else:
            self._main.addWidget(self._talk, 1)
        flow = QBoxLayout.Direction
        self._talk_box.setDirection(flow.BottomToTop if beside else flow.LeftToRight)
        self._talk_box.setStretch(0, 2 if shape is TableShape.MAP else 1)
        self._talk_box.setStretch(1, int(beside))
        self._main.setStretchFactor(self.places, int(beside and not strip))
        self._rescale()

    def _rescale(self) -> None:
        if theme.scale.enlarged:
            self._stack_up()
            return
        self._row.setDirection(QBoxLayout.Direction.LeftToRight)
        for each in filter(None, (self._side, self._map, self.dial)):
            each.setMinimumHeight(0)
        column, wall = px(self.shape.value), self.shape is TableShape.WALL
        self._side.setFixedWidth(px(self._side_width))
        self._roll_box.setFixedWidth(column or px(ROLL))
        self._talk.setMinimumSize(column, px(96))
        self._talk.setMaximumWidth(column or self.maximumWidth())
        room = self.window().height() - px(NOT_A_WALL if wall else NOT_THE_FIELD)
        self.places.setMaximumHeight(px(UNDER_A_MAP) if self._strip else self.maximumHeight())
        self.places.allow(px(UNDER_A_MAP) if self._strip else room, grand=wall)

    def _stack_up(self) -> None:
        """A panel that the player has opened comes first."""
        flow, unlimited = QBoxLayout.Direction, self.maximumWidth()
        self._row.setDirection(flow.BottomToTop if self.panel else flow.TopToBottom)
        for each in filter(None, (self._side, self._map, self.dial)):
            each.setMinimumHeight(theme.space(STACKED))
        for each in (self._side, self._talk):
            each.setMinimumWidth(0)
            each.setMaximumWidth(unlimited)
        self._talk.setMinimumHeight(px(200))
        self._roll_box.setFixedWidth(px(self.shape.value or ROLL))
        self.places.setMaximumHeight(unlimited)
        self.places.allow(unlimited, grand=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rescale()
