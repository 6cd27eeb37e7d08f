"""A seat at a live table: which card is in hand, what the bar offers, and what each click sends."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from blackbox.engine.files import Flaw, blaming, read_at_most
from blackbox.engine.table.fields import LARGEST_FILE, Field, Option
from blackbox.engine.table.messages import Act, Answer, Undo
from blackbox.engine.table.seating import WATCHERS
from blackbox.engine.table.view import Card, LogLine, Offer, Prompt, Sound, View
from sounds.cues import Cue
from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.desktop.awake import display_awake
from ui.look import theme
from ui.seats.invite_box import InviteBox, NewAddressBox
from ui.seats.live import LiveSeat
from ui.seats.tickets import Reach
from ui.table.bar import Bar, Entry, Pick
from ui.table.board import BoardPane, cards_of
from ui.table.choice import detail_of, small_print
from ui.table.form import open_form, open_question
from ui.table.keys import MORE, NEXT_UNIT, UNDO
from ui.table.layer import x_card
from ui.table.map.pane import MapPane
from ui.table.menu import MenuLayer
from ui.table.players import PlayersLayer
from ui.table.safety import LimitsLayer, PauseLayer
from ui.widgets.button import Button, Hotkey, Look
from ui.widgets.header import Header, LinkMark, page
from ui.widgets.layout import Grow, Pane
from ui.window.main import Window
from ui.window.saving import ask_to_open

CUES: dict[Sound, Cue] = {
    "doom": Cue.SKY_FALLS,
    "alarm": Cue.CALL_15,
    "warning": Cue.CALL_10,
    "tick": Cue.TICK,
    "roll": Cue.ROLL,
}
"""The weightiest first. One change of view plays one sound."""

MOST_IN_THE_BAR = 9
MOST_SMALL_PRINT = 900


class TablePage(Pane):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat, self._window = seat, window
        self._view: View = seat.view
        self._looking_at = ""
        self._aiming = ""
        """The offer whose one choice the bar is showing."""
        self._paused: PauseLayer | None = None
        self._awake = ExitStack()

        self.board, self.bar, self._link = BoardPane(), Bar(), LinkMark()
        self.map = MapPane(seat, window)
        self.board.add_map(self.map)
        self.map.pressed.connect(self._on_card)
        self.map.aimed.connect(lambda: self._take_aim(""))
        self._lost = NewAddressBox(seat)
        self.undo = Button("Undo", lambda: seat.send(Undo()), UNDO, look=Look.BARE)
        self._invite = Button("Invite", partial(self._open, PlayersLayer), look=Look.BARE)
        self._invite_box = InviteBox(seat.hosting)
        self.board.add_footnote(self._invite_box)
        more = Button("More", self._open_menu, MORE, look=Look.BARE)
        self.header = Header("", self._link, self._invite, self.undo, more, x_card(seat))
        super().__init__(page(self.header, Grow(self.board), self._lost, self.bar))
        Hotkey(self, NEXT_UNIT, self._look_at_next)
        Hotkey(self, keys.PAUSE, self._open_menu)
        self.board.cards.pressed.connect(self._on_card)
        seat.changed.connect(self._on_view)
        seat.hosting.changed.connect(self._draw)
        window.speaker.prepare(CUES.values())
        self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        self._window.foot = self.bar
        self._awake.enter_context(display_awake())
        QTimer.singleShot(0, self, self._show_pause)

    def hideEvent(self, event: QHideEvent) -> None:
        self._awake.close()

    def _on_view(self) -> None:
        before, view = self._view, self._seat.view
        self._view = view
        if view.gm == before.gm:
            heard = before.log[-1].number if before.log else 0
            self._tell([line for line in view.log if line.number > heard])
        was, now = cards_of(before.board), cards_of(view.board)
        if _ready(was) != _ready(now) and not _is_ready(now.get(self._looking_at)):
            self._looking_at = ""  # The turn has moved on, and the bar goes with it.
        asked = view.question and view.question.mine and view.question != before.question
        if asked and self._window.top is not self and not view.paused:
            self._window.say("The table is waiting for your answer.")
        if view.phase == "ended" and not view.question and view.log != before.log:
            self._seat.keep_recording()
        self._draw()
        self._show_pause()

    def _tell(self, lines: Sequence[LogLine]) -> None:
        announce(self, ". ".join(line.text for line in lines))
        if cue := next(
            (CUES[sound] for sound in CUES if any(line.sound == sound for line in lines)), None
        ):
            self._window.speaker.play(cue)

    def _show_pause(self) -> None:
        if tool := self._view.pause:
            if self._paused is None:
                self._paused = PauseLayer(self._seat, self._window)
                self._window.open_over(self._paused)
                self._window.speaker.play(Cue.PAUSE)
            self._paused.show_tool(tool)
        elif self._paused:
            self._paused.finish()
            self._paused = None

    def _draw(self) -> None:
        view, seat = self._view, self._seat
        seat.finished = view.gm and not view.log and sum(each.taken for each in view.players) == 1
        away = [each.name or each.title for each in view.players if each.taken and not each.present]
        self._link.mark(bool(seat.trouble), f"{away[0][:12]} away" if away else "")
        self._lost.setVisible(bool(seat.trouble) and not seat.hosting.reach.runs_a_relay)
        self.header.title.setText(" // ".join(view.board.heading).upper())
        self._invite.setVisible(not view.board.groups)
        room = any(not each.taken and each.seat not in WATCHERS for each in view.players)
        inviting = view.phase == "lobby" and view.gm and room
        hosting = seat.hosting
        self._invite_box.setVisible(hosting.stuck or (inviting and hosting.reach is not Reach.HERE))
        self.undo.setVisible(view.gm)
        self.undo.setEnabled(view.undo is not None)
        self.undo.set(detail=view.undo or "")

        aimed = next((each for each in view.offers if each.id == self._aiming), None)
        self._aiming = aimed.id if aimed else ""
        if view.question:
            self._ask(view.question)
        elif aimed:
            self._aim(aimed)
        else:
            self._offer()
        self.board.set(view, self._selected(), self._aims())
        odds = {id: "" if aim.odds is None else f"{aim.odds}%" for id, aim in self._aims().items()}
        self.map.set(view, self._selected(), odds, self._aiming)
        mine = view.question and view.question.mine
        self.setFocusProxy(self.bar.entry if mine else None)  # type: ignore[arg-type]

    def _acting(self) -> str:
        """The card whose offers are in the bar: the one looked at, or else the likeliest."""
        cards = cards_of(self._view.board)
        busy = {offer.unit for offer in self._view.offers if offer.place != "menu"}
        if self._looking_at in busy and self._looking_at:
            return self._looking_at
        mine = [card for card in cards.values() if card.mine]
        likely = [card for card in mine if _is_ready(card)]
        if not self._view.gm:
            likely += [card for card in mine if card.id in busy] + mine
        return likely[0].id if likely else ""

    def _selected(self) -> str:
        question = self._view.question
        return self._looking_at or (question.unit if question else "") or self._acting()

    def _aims(self) -> dict[str, Option]:
        """The cards that stand for options just now."""
        question = self._view.question
        aimed = [each.fields[0] for each in self._view.offers if each.id == self._aiming]
        field = question.field if question and question.mine else aimed[0] if aimed else None
        options = field.options if field else ()
        return {option.unit: option for option in options if option.unit and not option.grave}

    def _offer(self) -> None:
        view, unit = self._view, self._acting()
        offers = [each for each in view.offers if each.place != "menu" and each.unit == unit != ""]
        card = cards_of(view.board)[unit] if offers else None
        offers += [each for each in view.offers if each.place != "menu" and not each.unit]
        first = next((each for each in offers if each.place == "first"), None)
        picks = [
            Pick(
                offer.label,
                partial(self.take, offer),
                detail_of(offer),
                keys.ACT if offer is first else None,
                offer.grave,
                bool(offer.barred),
            )
            for offer in offers
        ]
        if view.phase == "lobby":
            picks.append(Pick("Lines and Veils", partial(self._open, LimitsLayer)))
        ink = theme.RED if view.board.alarm else theme.AMBER if first or _is_ready(card) else None
        self.bar.set(view.board.cue, picks, subject=card.name if card else "", ink=ink)

    def _aim(self, offer: Offer) -> None:
        field, card = offer.fields[0], cards_of(self._view.board).get(offer.unit)
        picks = [*self._options(field), Pick("Back", partial(self._take_aim, ""), key=keys.PAUSE)]
        who = f"{card.name}: " if card else ""
        label = "" if field.label == offer.label else f" {field.label}?"
        text = f"{who}{offer.label}.{label}"
        self.bar.set(text, picks, ink=theme.AMBER, small_print=small_print(field))

    def _options(self, field: Field) -> Iterator[Pick]:
        for option in field.options:
            usual = option.id == field.default or len(field.options) == 1
            yield Pick(
                option.label,
                partial(self._choose, option.id),
                detail_of(option),
                keys.ACT if usual else None,
                option.grave,
            )

    def _ask(self, question: Prompt) -> None:
        field, waiting = question.field, f"Waiting for {question.waiting_for}."
        text = question.text if question.mine else f"{waiting} {question.text}"
        if field is None:
            self.bar.set(text, ())
            return
        entry = partial(Entry, question.id, submit=self._type, focus=question.mine)
        picks, line = list(self._options(field)), None
        match field.kind:
            case "dice":
                picks = [Pick("Roll for me", partial(self._choose, None), "or Enter", keys.ACT)]
                line = entry("Your roll" if field.low == 1 else "Each die", width=180, figures=True)
            case "number" | "text":
                keep = Pick(f"Keep {field.default}", partial(self._choose, None), key=keys.ACT)
                picks = [keep] if field.default else []
                figures = field.kind == "number"
                line = entry(field.label, width=180 if figures else 520, figures=figures)
            case "pick" if field.high:
                line = entry("Your own words, then Enter", width=330)
            case "picks" | "flag":
                fill_in = partial(open_question, self._seat, self._window, question, field)
                picks = [Pick("Answer", fill_in, key=keys.ACT)]
        if not question.mine:  # The GM can answer for anybody, but not by a habit of the thumb.
            picks = [pick._replace(key=None) for pick in picks]
        self.bar.set(
            text,
            picks,
            line,
            ink=theme.AMBER if question.mine else None,
            numbered=question.mine and not line,
        )

    def _type(self, typed: str) -> None:
        self._choose(typed.strip() or None)

    def _choose(self, value: str | None) -> None:
        if question := self._view.question:
            self._seat.send(Answer(question.id, value))
        elif offer := next((each for each in self._view.offers if each.id == self._aiming), None):
            self._seat.send(Act(offer.id, {offer.fields[0].name: value}))
            self._take_aim("")

    def take(self, offer: Offer) -> None:
        kinds = [field.kind for field in offer.fields]
        if offer.barred:
            self._window.say(f"{offer.barred}.")
        elif not kinds:
            self._seat.send(Act(offer.id))
        elif kinds == ["file"]:
            ask_to_open(self._window, offer.label, "*.json *.toml", partial(self.send_file, offer))
        elif self.map.takes(offer) or (kinds == ["pick"] and _fits_the_bar(offer.fields[0])):
            self._take_aim(offer.id)
        else:
            card = cards_of(self._view.board).get(offer.unit)
            open_form(self._seat, self._window, offer, card.name if card else "")

    def send_file(self, offer: Offer, path: Path) -> None:
        with blaming(path):
            try:
                text = read_at_most(path, LARGEST_FILE).decode("utf-8-sig")
            except UnicodeDecodeError as error:
                raise Flaw("the file is not UTF-8 text") from error
        self._seat.send(Act(offer.id, {offer.fields[0].name: text}))

    def _take_aim(self, offer: str) -> None:
        self._aiming = offer
        self._draw()

    def _on_card(self, id: str) -> None:
        if option := self._aims().get(id):
            self._choose(option.id)
        else:
            self._looking_at = "" if id == self._looking_at else id
            self._take_aim("")

    def _look_at_next(self) -> None:
        cards = cards_of(self._view.board)
        if ids := list(cards):
            after = ids.index(self._selected()) + 1 if self._selected() in ids else 0
            self._looking_at = ids[after % len(ids)]
            self._take_aim("")
            announce(
                self, ". ".join((cards[self._looking_at].name, *cards[self._looking_at].sheet))
            )

    def _open(self, layer: type[PlayersLayer | LimitsLayer]) -> None:
        self._window.open_over(layer(self._seat, self._window))

    def _open_menu(self) -> None:
        card = cards_of(self._view.board).get(self._selected())
        self._window.open_over(MenuLayer(self._seat, self._window, card, self.take))


def _fits_the_bar(field: Field) -> bool:
    return len(field.options) <= MOST_IN_THE_BAR and len(small_print(field)) <= MOST_SMALL_PRINT


def _is_ready(card: Card | None) -> bool:
    return card is not None and card.state == "ready"


def _ready(cards: dict[str, Card]) -> set[str]:
    return {id for id, card in cards.items() if _is_ready(card)}
