"""Everything that is seldom wanted, one key away."""

from collections.abc import Callable, Iterator
from functools import partial

from blackbox.engine.table.messages import Pause, TypeDice
from blackbox.engine.table.view import Card, Offer, Page, View
from ui.desktop import keys
from ui.seats.live import LiveSeat
from ui.table.board import page_items
from ui.table.flow import Flow
from ui.table.layer import Layer
from ui.table.players import PlayersLayer
from ui.table.safety import LimitsLayer
from ui.widgets.button import Button
from ui.widgets.label import heading
from ui.widgets.layout import Column, Grow, Item, Scroll
from ui.window.main import Window
from ui.window.saving import ask_to_save


class MenuLayer(Layer):
    def __init__(
        self, seat: LiveSeat, window: Window, card: Card | None, take: Callable[[Offer], object]
    ) -> None:
        self._seat, self._window, self._take = seat, window, take
        sections = Column(*self._sections(seat.view, card), Grow(), gap=10)
        super().__init__(seat, window, "More", Column(Scroll(sections)))

    def _item(self, label: str, do: Callable[[], object]) -> Button:
        def leave_and_do() -> None:
            self.leave()
            do()

        return Button(label, leave_and_do)

    def _open(self, label: str, layer: Callable[[LiveSeat, Window], Layer]) -> Button:
        seat, window = self._seat, self._window
        return self._item(label, lambda: window.open_over(layer(seat, window)))

    def _offers(self, view: View, unit: str) -> list[Button]:
        offers = (each for each in view.offers if each.unit == unit and each.place == "menu")
        return [self._item(offer.label, partial(self._take, offer)) for offer in offers]

    def _sections(self, view: View, card: Card | None) -> Iterator[Item]:
        seat, window = self._seat, self._window
        safety = [self._open("Lines and Veils", LimitsLayer)]
        if view.gm:
            safety += [self._item("Check in", partial(seat.insist, Pause("check_in")))]
        safety += [self._item("Take a break", partial(seat.insist, Pause("break")))]
        files = [
            self._item(file.label, partial(ask_to_save, window, file.name, file.text.encode()))
            for file in view.board.downloads
        ]
        dice = "Let the console roll" if view.typed_dice else "Roll real dice"
        kept = partial(window.say, "Kept. It is under Recordings, on the start screen.")
        console = [
            self._open("Players and invite", PlayersLayer),
            self._item(dice, partial(seat.send, TypeDice(not view.typed_dice))),
            self._item("Keep a recording", partial(seat.keep_recording, kept)),
            self._item("Full screen", window.toggle_full_screen),
            Button("Keys and settings", window.settings_wanted.emit, keys.SETTINGS),
            self._item("Leave the table", seat.leaving.emit),
        ]
        for title, buttons in (
            (card.name if card else "", self._offers(view, card.id) if card else []),
            ("The game", self._offers(view, "") + files),
            ("Safety", safety),
            (
                "Read",
                [self._open(each.title, partial(_reading, page=each)) for each in view.board.pages],
            ),
            ("This console", console),
        ):
            if buttons:
                yield from (heading(title), Flow(buttons, cell=270))


def _reading(seat: LiveSeat, window: Window, page: Page) -> Layer:
    body = Column(Scroll(Column(*page_items(page)[1:], Grow())))
    return Layer(seat, window, page.title, body, 760)
