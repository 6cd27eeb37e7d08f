"""A seat at a live table. It draws the script, and keeps only which unit and offer are in hand."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent

from blackbox.engine.files import Flaw, blaming, read_at_most
from blackbox.engine.names import backup_name
from blackbox.engine.table.fields import LARGEST_FILE
from blackbox.engine.table.messages import Act, Answer, Pause
from blackbox.engine.table.screen.choices import TABLE, Choice
from blackbox.engine.table.view import LogLine, Offer, Sound
from sounds.cues import Cue
from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.desktop.awake import display_awake
from ui.look import theme
from ui.look.theme import px
from ui.seats.live import LiveSeat
from ui.table.bar import Bar, Entry, Pick
from ui.table.dice import DiceLine
from ui.table.frame import Frame
from ui.table.hand import Hand
from ui.table.keys import NEXT_UNIT
from ui.table.map.pane import MapPane
from ui.table.moments import MomentBand
from ui.table.players import PlayersLayer
from ui.table.safety import LimitsLayer, PauseLayer
from ui.table.side.form import AnswerForm, Form, OfferForm
from ui.table.side.history import History, read_back
from ui.table.side.menu import Finder, Menu
from ui.table.side.notes import Draft, NamePanel, NotesPanel
from ui.table.side.panel import Panel, Reading
from ui.table.stage import Shape, Stage
from ui.table.text import INKS
from ui.widgets.button import Hotkey
from ui.widgets.layout import Column, Grow, Pane
from ui.window.main import Window
from ui.window.saving import ask_to_open, ask_to_save

CUES: dict[Sound, Cue] = {
    "doom": Cue.SKY_FALLS,
    "alarm": Cue.CALL_15,
    "warning": Cue.CALL_10,
    "tick": Cue.TICK,
    "roll": Cue.ROLL,
}
"""The weightiest first. One change of view plays one sound."""


class TablePage(Pane):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat, self._window = seat, window
        self.hand = Hand(seat.view)
        self._paused: PauseLayer | None = None
        self._awake = ExitStack()
        self._drafts: dict[str, dict[str, object]] = {}
        """By offer, what was typed in a form when something else took its place."""
        self._consoles_own: dict[str, Callable[[], object]] = {
            "Keep a recording": self._keep_recording,
            "Full screen": window.toggle_full_screen,
            "Keys and settings": window.settings_wanted.emit,
            "Leave the table": seat.leaving.emit,
        }

        self.stage, self.bar, self.moments = Stage(), Bar(), MomentBand()
        self.map, self.dice = MapPane(seat, window), DiceLine(seat)
        self.frame = frame = Frame(
            seat,
            invite=partial(self._open, "players"),
            find=partial(self._open_list, Finder),
            more=partial(self._open_list, Menu),
        )
        self.stage.add_stand_in(self.map)
        self.stage.add_under_the_field(frame.invite_box)
        self.stage.add_under_the_log(self.dice)
        rows = (frame.header, frame.absence, Grow(self.stage), frame.lost, self.bar)
        super().__init__(Column(*rows, gap=8, margin=(20, 12)))
        self.moments.setParent(self)
        unsent = (note for note in seat.view.notes if seat.drafts.get(note.id))
        self._notes = {note.id: Draft(seat, note, self) for note in unsent}

        Hotkey(self, NEXT_UNIT, self._look_at_next)
        Hotkey(self, keys.PAUSE, partial(self._open_list, Menu))
        self._connect()
        window.speaker.prepare(CUES.values())
        self._draw()

    @property
    def _typing(self) -> bool:
        return bool(self.stage.panel and self.stage.panel.holds_typing)

    def _connect(self) -> None:
        seat, stage = self._seat, self.stage
        stage.pressed.connect(self._on_press)
        stage.places.pointed.connect(self._point_at)
        stage.sheet.taking.connect(lambda offer: self.take(self.hand.choice(offer)))
        stage.sheet.editing.connect(self._edit_one)
        stage.sheet.released.connect(self._draw, Qt.ConnectionType.QueuedConnection)
        stage.sheet.submitting.connect(seat.submit)
        stage.log.earlier_wanted.connect(partial(read_back, seat, stage.log, ""))
        self.map.pressed.connect(self._on_press)
        self.map.aimed.connect(partial(self._aim, ""))
        self.moments.passed.connect(self._draw)
        seat.changed.connect(self._on_view)
        seat.hosting.changed.connect(self._draw)

    def showEvent(self, event: QShowEvent) -> None:
        self._window.foot = self.bar
        self._awake.enter_context(display_awake())
        QTimer.singleShot(0, self, self._show_pause)

    def hideEvent(self, event: QHideEvent) -> None:
        self._awake.close()
        self._window.beckon("")

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self._place_moment)

    def _on_view(self) -> None:
        before, view = self.hand.view, self._seat.view
        self.hand.follow(view)
        heard = before.log[-1].number if before.log else 0
        if view.gm != before.gm:  # Another seat's log is not news.
            heard = view.log[-1].number if view.log else 0
            self.stage.log.replace(view.log)
        self.moments.set(self.hand.script.moments, heard, self.hand.script.display)
        self._tell([line for line in view.log if line.number > heard])
        asked = view.question and view.question.mine and view.question != before.question
        if asked and (self._window.top is not self or self.stage.panel) and not view.paused:
            self._window.say("The table is waiting for your answer.")
        if view.phase == "ended" and not view.question and view.log != before.log:
            self._seat.keep_recording()
        if self.stage.panel:
            self.stage.panel.follow(view, self.hand.script)
        self._draw()
        self._show_pause()

    def _tell(self, lines: Sequence[LogLine]) -> None:
        announce(self, ". ".join(line.text for line in lines))
        numbers, moments = {line.number for line in lines}, self.hand.script.moments
        sounds = {line.sound for line in lines}
        sounds |= {each.sound for each in moments if each.number in numbers}
        if cue := next((cue for sound, cue in CUES.items() if sound in sounds), None):
            self._window.speaker.play(cue)

    def _show_pause(self) -> None:
        if pause := self.hand.script.pause:
            if self._paused is None:
                self._paused = PauseLayer(self._seat, self._window)
                self._window.open_over(self._paused)
                self._window.speaker.play(Cue.PAUSE)
            self._paused.read(pause)
        elif self._paused:
            self._paused.finish()
            self._paused = None

    def _draw(self) -> None:
        hand, view, script = self.hand, self.hand.view, self.hand.script
        alone = sum(each.taken for each in view.players) == 1
        written = view.limits or (view.listing and view.listing.name) or self._notes
        blank = not (view.log or written or any(note.text for note in view.notes))
        self._seat.finished = view.gm and alone and blank
        self.frame.set(view, script)
        self.stage.set(view, script, hand.unit, bool(hand.picked), hand.odds)
        self.dice.set(script.dice, view.may_hide, stacked=self.stage.shape is not Shape.DESK)
        self.map.set(view, hand.unit, hand.odds, hand.aiming)
        self._draw_bar()
        self._place_moment()
        self._window.beckon("Your turn" if script.my_turn and not view.gm else "")

    def _draw_bar(self) -> None:
        """The keys are the bar's only while nothing else is open."""
        hand, script, question = self.hand, self.hand.script, self.hand.view.question
        free = self.stage.panel is None
        if isinstance(self.stage.panel, Form):
            self.stage.panel.have_the_key(not self.moments.waiting)
        mine = question is None or question.mine
        picks = [
            Pick(
                choice.label,
                partial(self.take, choice),
                choice.detail,
                keys.ACT if choice is hand.first and free and not self.moments.waiting else None,
                choice.grave,
                bool(choice.barred),
                partial(self._point_at, choice.id),
                numbered=choice is not hand.first,
            )
            for choice in hand.in_the_bar
        ]
        if hand.more_targets:
            picks.append(Pick("Others", self._look_at_next, key=NEXT_UNIT))
        if hand.aiming:
            picks.append(Pick("Back", partial(self._aim, ""), key=keys.PAUSE))
        entry = None
        if question and (blank := script.blank):
            width = 180 if blank.figures else 360
            entry = Entry(question.id, blank.hint, self._type, width, mine and free, blank.figures)
        self.bar.set(
            hand.cue,
            picks,
            entry,
            subject=hand.subject,
            ink=theme.AMBER
            if hand.aiming
            else None
            if script.tone == "plain"
            else INKS[script.tone],
            numbered=free and mine and not entry,
            small_print=hand.small_print,
        )
        self.setFocusProxy(self.stage.panel or (self.bar.entry if mine else None))  # type: ignore[arg-type]

    def _place_moment(self) -> None:
        if self.moments.waiting:
            area = QRect(self.stage.main.mapTo(self, QPoint()), self.stage.main.size())
            band = QRect(area)
            band.setHeight(
                min(max(self.moments.heightForWidth(area.width()), px(220)), area.height())
            )
            band.moveCenter(area.center())
            self.moments.setGeometry(band)
            self.moments.raise_()

    def take(self, choice: Choice | None) -> None:
        if choice is None:
            return
        if choice.barred:
            self._window.say(f"{choice.barred}.")
            return
        if choice.does != "explain" and not self._typing:
            self._show(None)
        self.moments.pass_all()
        board, seat = self.hand.view.board, self._seat
        match choice.does:
            case "send" if isinstance(choice.command, Pause):
                seat.insist(choice.command)
            case "send" if choice.command:
                seat.send(choice.command)
                self._aim("")
            case "aim":
                self._aim(choice.id)
            case "form" if choice.id:
                self._show(form := OfferForm(seat, choice.prompt, choice.id))
                form.controls.restore(self._drafts.pop(choice.id, {}))
            case "form":
                self._show(AnswerForm(seat, choice.prompt))
            case "file" if offer := self.hand.offer(choice.id):
                send = partial(self.send_file, offer)
                ask_to_open(self._window, choice.label, "*.json *.toml", send)
            case "look":
                self._look_at(choice.id)
            case "read":
                self._show(Reading(next(each for each in board.pages if each.title == choice.id)))
            case "save":
                text = next(each.text for each in board.downloads if each.name == choice.id)
                ask_to_save(self._window, choice.id, text.encode())
            case "open":
                self._open(choice.id)
            case "explain":
                self._window.say(f"{choice.label}. {choice.detail}")

    def send_file(self, offer: Offer, path: Path) -> None:
        with blaming(path):
            try:
                text = read_at_most(path, LARGEST_FILE).decode("utf-8-sig")
            except UnicodeDecodeError as error:
                raise Flaw("the file is not UTF-8 text") from error
        self._seat.send(Act(offer.id, {offer.fields[0].name: text}))

    def _type(self, typed: str) -> None:
        if question := self.hand.view.question:
            self.moments.pass_all()
            self._seat.send(Answer(question.id, typed.strip() or None))

    def _aim(self, offer: str) -> None:
        """An open form is put away, since the keys are needed for the targets."""
        self.hand.aim(offer)
        if offer:
            self._show(None)
        self._draw()

    def _on_press(self, id: str) -> None:
        if id in self.hand.targets:
            self.take(self.hand.targets[id])
        else:
            self._look_at("" if id == self.hand.picked else id)

    def _point_at(self, id: str) -> None:
        self.hand.pointed = id
        self.bar.small_print.tell(self.hand.small_print)

    def _look_at(self, id: str) -> None:
        self.hand.pick(id)
        if not self._typing:
            self._show(None)
        self._draw()

    def _look_at_next(self) -> None:
        if self.hand.more_targets:
            self.hand.turn_the_page()
            self._draw()
        elif id := self.hand.next_unit:
            self._look_at(id)
            card = self.hand.view.board.cards[id]
            announce(self, card.name)

    def _edit_one(self, editor: str, field: str) -> None:
        if choice := self.hand.choice(editor):
            self._show(OfferForm(self._seat, choice.prompt or choice.label, editor, only=field))

    def _show(self, panel: Panel | None) -> None:
        if panel is self.stage.panel:
            return
        if isinstance(form := self.stage.panel, OfferForm) and not form.left:
            self._drafts[form.offer.id] = form.controls.touched
        for draft in self._notes.values():
            draft.save()
        self.stage.show_panel(panel)
        if panel:
            self.hand.aim("")
            self.moments.pass_all()
            panel.done.connect(partial(self._close, panel))
            panel.follow(self.hand.view, self.hand.script)
        self._draw()
        if self.isEnabled():
            self.setFocus()

    def _close(self, panel: Panel) -> None:
        if panel is self.stage.panel:
            self._show(None)

    def _open_list(self, kind: type[Menu | Finder]) -> None:
        own = [Choice(name, name, "open", "menu", group=TABLE) for name in self._consoles_own]
        again = isinstance(self.stage.panel, kind)
        self._show(None if again else kind(self.hand.unit, own, self.take))

    def _open(self, what: str) -> None:
        layers = {"players": PlayersLayer, "limits": LimitsLayer}
        if what in layers:
            self._window.open_over(layers[what](self._seat, self._window))
        elif what == "log":
            self._show(History(self._seat))
        elif what == "name":
            self._show(NamePanel(self._seat))
        elif what == "backup":
            name = backup_name(self._seat.view.listing.name or self._seat.game)
            self._seat.fetch_backup(partial(ask_to_save, self._window, name))
        elif note := next((each for each in self.hand.view.notes if each.id == what), None):
            if what not in self._notes:
                self._notes[what] = Draft(self._seat, note, self)
            self._show(NotesPanel(self._notes[what]))
        else:
            self._consoles_own[what]()

    def _keep_recording(self) -> None:
        kept = partial(self._window.say, "Kept. It is under Recordings, on the start screen.")
        self._seat.keep_recording(kept)
