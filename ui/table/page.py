"""A seat at a live table. It draws the script, and keeps only which unit and offer are in hand."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from blackbox.engine.files import Flaw, as_text, blaming, read_at_most
from blackbox.engine.names import backup_name
from blackbox.engine.table.fields import LARGEST_FILE
from blackbox.engine.table.messages import Act, Answer, Pause, SetPortrait
from blackbox.engine.table.screen.choices import TABLE, Choice
from blackbox.engine.table.screen.faces import PORTRAIT
from blackbox.engine.table.screen.script import CUES
from blackbox.engine.table.view import Offer, Scene
from sounds.cues import Cue
from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.desktop.awake import display_awake
from ui.look.theme import px
from ui.seats.live import LiveSeat
from ui.table import words
from ui.table.bar import AnswerBox, Bar
from ui.table.dice import DiceLine
from ui.table.frame import Frame
from ui.table.hand import OTHERS, Hand
from ui.table.keys import NEXT_UNIT
from ui.table.map.pane import MapPane
from ui.table.moments import MomentBand
from ui.table.news import News
from ui.table.pictures import PORTRAIT_SIDE, Gallery, ask_for_picture, shrunk
from ui.table.players import PlayersLayer
from ui.table.safety import LimitsLayer, PauseLayer
from ui.table.scrolling import WhenEnlarged
from ui.table.side.form import AnswerForm, FormPanel, OfferForm
from ui.table.side.history import LogPanel, read_back
from ui.table.side.menu import Finder, Menu
from ui.table.side.notes import NamePanel, NoteDrafts, NotesPanel
from ui.table.side.panel import Panel, Reading
from ui.table.side.scenes import ScenesPanel
from ui.table.tabletop import TableShape, Tabletop
from ui.widgets.button import Hotkey
from ui.widgets.layout import Column, Grow, Pane
from ui.window.main import Window
from ui.window.saving import ask_to_open, ask_to_save


class TablePage(Pane):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat, self._window = seat, window
        self.hand, self.news = Hand(seat.view), News(seat.view)
        self._paused: PauseLayer | None = None
        self._awake = ExitStack()
        self._drafts: dict[str, dict[str, object]] = {}
        """By offer, what was typed in a form when something else took its place."""
        self._scenes = ScenesPanel(seat, window)
        self._consoles_own: dict[str, Callable[[], object]] = {
            "Keep a recording": self._keep_recording,
            "Full screen": window.toggle_full_screen,
            "Keys and settings": window.settings_wanted.emit,
            words.LEAVE: seat.leaving.emit,
        }

        self.tabletop, self.bar, self.moments = Tabletop(), Bar(), MomentBand()
        self.map, self.dice = MapPane(seat, window), DiceLine(seat)
        self.frame = frame = Frame(
            seat,
            invite=partial(self._open, "players"),
            find=partial(self._open_list, Finder),
            more=partial(self._open_list, Menu),
        )
        self.tabletop.add_live_parts(self.map, frame.invite_box, self.dice)
        self.notes = NoteDrafts(seat)
        rows = (frame.header, frame.absence, self.notes, Grow(self.tabletop), frame.lost, self.bar)
        super().__init__(Column(*rows, gap=8, margin=(20, 12)))
        self.scroller = WhenEnlarged(self, self.bar, frame.lost, self.tabletop)
        self.moments.setParent(self)
        for under_a_moment in (self.tabletop.main, self.scroller):
            under_a_moment.installEventFilter(self)
        self._gallery = Gallery(seat, self)

        Hotkey(self, NEXT_UNIT, lambda: self._look_at(self.hand.next_unit))
        Hotkey(self, keys.PAUSE, partial(self._open_list, Menu))
        self._connect()
        window.speaker.prepare(Cue[name.upper()] for name in CUES.values())
        self._draw()

    @property
    def _typing(self) -> bool:
        return bool(self.tabletop.panel and self.tabletop.panel.holds_typing)

    def _connect(self) -> None:
        seat, tabletop = self._seat, self.tabletop
        tabletop.pressed.connect(self._on_press)
        tabletop.places.pointed.connect(self._point_at)
        tabletop.sheet.taking.connect(lambda offer: self.take(self.hand.choice(offer)))
        tabletop.sheet.editing.connect(self._edit_one)
        tabletop.sheet.submitting.connect(seat.submit)
        tabletop.log.earlier_wanted.connect(partial(read_back, seat, tabletop.log, ""))
        self.map.pressed.connect(self._on_press)
        self.map.aimed.connect(partial(self._aim, ""))
        self.moments.passed.connect(self._pass_a_moment)
        self.bar.taken.connect(self.take)
        self.bar.pointed.connect(self._point_at)
        self.bar.answered.connect(self._answer)
        self.notes.wanted.connect(self._open)
        self._gallery.changed.connect(self._draw)
        seat.changed.connect(self._on_view)
        seat.hosting.changed.connect(self._draw)

    def showEvent(self, event: QShowEvent) -> None:
        self._window.foot = self.bar
        self._awake.enter_context(display_awake())
        QTimer.singleShot(0, self, self._show_pause)

    def hideEvent(self, event: QHideEvent) -> None:
        self._awake.close()
        self._window.beckon("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A moment follows what it lies over, which a view may resize only after it is drawn."""
        if event.type() == QEvent.Type.Resize:
            self._place_moment()
        return False

    def _on_view(self) -> None:
        before, view = self.hand.view, self._seat.view
        self.hand.follow(view, self.tabletop.sheet.typing)
        self.news.follow(view, self.hand.script)
        announce(self, self.news.told)
        if self.news.sound:
            self._window.speaker.play(Cue[self.news.sound.upper()])
        if (view.gm, view.may_roll) != (before.gm, before.may_roll):  # No secret stays on screen.
            self.tabletop.log.replace(view.log)
            self._show(None)
            self._drafts.clear()
            self._scenes.begin(Scene(""))
        asked = view.question and view.question.mine and view.question != before.question
        if asked:
            self.scroller.verticalScrollBar().setValue(0)
        if asked and (self._window.top is not self or self.tabletop.panel) and not view.paused:
            self._window.say(words.ANSWER_WANTED)
        if view.phase == "ended" and not view.question and view.log != before.log:
            self._seat.keep_recording()
        if self.tabletop.panel:
            self.tabletop.panel.follow(view, self.hand.script)
        self._draw()
        self._show_pause()

    def _show_pause(self) -> None:
        if pause := self.hand.script.pause:
            if self._paused is None:
                self._paused = PauseLayer(self._seat, self._window)
                self._window.open_over(self._paused)
                self._window.speaker.play(Cue.PAUSE)
            self._paused.read(pause)
            self._paused.undo.offer(self.hand.script.undo, self.hand.view.gm)
        elif self._paused:
            self._paused.finish()
            self._paused = None

    def _draw(self) -> None:
        hand, view, script = self.hand, self.hand.view, self.hand.script
        alone = sum(each.taken for each in view.players) == 1
        written = view.limits or (view.listing and view.listing.name) or self.notes.drafts
        blank = not (view.log or written or view.prepared or any(note.text for note in view.notes))
        self._seat.finished = view.gm and alone and blank
        self.frame.set(view, script)
        self._gallery.follow(view)
        self.tabletop.set(hand, self._gallery.pixmaps)
        self.dice.set(script, view.may_hide, stacked=self.tabletop.shape is not TableShape.DESK)
        self.map.set(hand, self._gallery.pixmaps)
        self.moments.set(self.news.moments, script.display)
        self._draw_bar()
        self._place_moment()
        self._window.beckon(words.YOUR_TURN if script.beckons else "")

    def _draw_bar(self) -> None:
        hand, panel, moment = self.hand, self.tabletop.panel, bool(self.news.moments)
        question, blank = hand.view.question, hand.script.blank
        mine = question is None or question.mine
        if isinstance(panel, FormPanel):
            panel.have_the_key(not moment)
        entry = AnswerBox(question.id, blank, mine and not panel) if question and blank else None
        tone = "note" if hand.aiming else hand.script.tone
        self.bar.set(hand.cue, hand.bar(bool(panel), moment), entry, tone)
        self.bar.small_print.tell(hand.small_print)
        self.setFocusProxy(panel or (self.bar.entry if mine else None))  # type: ignore[arg-type]

    def _place_moment(self) -> None:
        if self.news.moments:
            area = QRect(self.tabletop.main.mapTo(self, QPoint()), self.tabletop.main.size())
            if self.scroller.isVisible():
                area = self.scroller.geometry()
            band, wanted = QRect(area), max(self.moments.heightForWidth(area.width()), px(220))
            band.setHeight(min(wanted, area.height()))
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
        self.news.moments.clear()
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
        self._draw()

    def send_file(self, offer: Offer, path: Path) -> None:
        with blaming(path):
            if path.stat().st_size > LARGEST_FILE:
                raise Flaw(words.TOO_LARGE.format(kib=LARGEST_FILE >> 10))
            text = as_text(read_at_most(path, LARGEST_FILE))
        names = (field.name for field in offer.fields)
        self._seat.send(Act(offer.id, dict(zip(names, (text, path.name), strict=False))))

    def send_portrait(self, unit: str, path: Path) -> None:
        seat = self._seat
        seat.send_picture(shrunk(path, PORTRAIT_SIDE), lambda id: seat.send(SetPortrait(unit, id)))

    def _answer(self, typed: str) -> None:
        if question := self.hand.view.question:
            self.news.moments.clear()
            self._seat.send(Answer(question.id, typed.strip() or None))
            self._draw()

    def _pass_a_moment(self) -> None:
        del self.news.moments[:1]
        self._draw()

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
        if card := self.hand.view.board.cards.get(id):
            announce(self, f"{card.name}, {card.face.spoken}")
        if not self._typing:
            self._show(None)
        self._draw()

    def _edit_one(self, editor: str, field: str) -> None:
        if choice := self.hand.choice(editor):
            self._show(OfferForm(self._seat, choice.prompt or choice.label, editor, only=field))

    def _show(self, panel: Panel | None) -> None:
        if panel is (before := self.tabletop.panel):
            return
        if before:
            before.done.disconnect()
        if isinstance(before, OfferForm) and not before.left:
            self._drafts[before.offer.id] = before.controls.touched
        self.notes.save()
        self.tabletop.show_panel(panel)
        if panel:
            self.hand.aim("")
            self.news.moments.clear()
            self.scroller.verticalScrollBar().setValue(0)
            panel.done.connect(partial(self._show, None))
            panel.follow(self.hand.view, self.hand.script)
        self._draw()
        if self.isEnabled():
            self.setFocus()

    def _open_list(self, kind: type[Menu | Finder]) -> None:
        own = [Choice(name, name, "open", "menu", group=TABLE) for name in self._consoles_own]
        again = isinstance(self.tabletop.panel, kind)
        self._show(None if again else kind(self.hand.unit, own, self.take))

    def _open(self, what: str) -> None:
        layers = {"players": PlayersLayer, "limits": LimitsLayer}
        if what in layers:
            self._window.open_over(layers[what](self._seat, self._window))
        elif what == OTHERS.id:
            self.hand.list_other_targets()
        elif what == "log":
            self._show(LogPanel(self._seat))
        elif what == "name":
            self._show(NamePanel(self._seat))
        elif what == "scenes":
            self._show(self._scenes)
        elif what.startswith(PORTRAIT):
            ask_for_picture(self._window, partial(self.send_portrait, what.removeprefix(PORTRAIT)))
        elif what == "backup":
            self.notes.save()
            name = backup_name(self._seat.view.listing.name or self._seat.game)
            self._seat.fetch_backup(partial(ask_to_save, self._window, name))
        elif what.startswith("notes."):
            self._show(NotesPanel(self.notes.draft(what)))
        else:
            self._consoles_own[what]()

    def _keep_recording(self) -> None:
        kept = partial(self._window.say, "Kept. It is under Recordings, on the start screen.")
        self._seat.keep_recording(kept)
