"""Sound, display and the key list. It opens over anything, a running game included."""

from functools import partial

from PySide6.QtGui import QKeyEvent

from sounds.cues import Cue
from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.desktop.keys import KeyAction
from ui.desktop.settings import settings
from ui.games import SCREENS, title_of
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Form
from ui.widgets import words
from ui.widgets.button import Button, Look
from ui.widgets.label import Label, heading, small_print
from ui.widgets.layout import Column, Grow, Pane, Row, Scroll
from ui.widgets.slider import Slider
from ui.window.main import Window

KEY_HELP = (
    "Tab and the arrows move between controls, and Enter presses one. To change a key, press its "
    "button and then the new key."
)
SPEECH_HELP = (
    "On speakers, comms hold your microphone while a cue is read. On a call of your own, wear "
    "headphones."
)


def sound_check(window: Window) -> str:
    """Plays a tone, and says what the player should have heard or why they did not."""
    window.speaker.play(Cue.CHECK)
    return window.speaker.trouble() or "You should have heard a tone, quieter than a voice."


class Preferences(Form):
    def __init__(self, window: Window, game: str) -> None:
        self._window = window
        self._actions = (*keys.COMMON, *SCREENS[game].keys)
        self._rebinding: KeyAction | None = None

        volume = Slider("Volume", top=100, step=5)
        volume.setValue(settings.volume)
        volume.valueChanged.connect(partial(setattr, settings, "volume"))
        self._mute = Button("", lambda: setattr(settings, "muted", not settings.muted))
        self._device = Button("", self._next_device)
        self._calm = Button("", lambda: setattr(settings, "calm", not settings.calm))
        self._text_size = Button("", self._next_text_size, repeatable=True)
        self._prompts = Button("", lambda: setattr(settings, "prompts", not settings.prompts))
        self._speech = Button("", self._next_speech, repeatable=True)
        overheard = small_print(SPEECH_HELP)
        in_play = Pane(Column(heading("In play"), self._prompts, self._speech, overheard))
        self._heard = small_print()
        left = Column(
            heading("Display"),
            self._text_size,  # First, so that it stays in view as the text grows.
            self._calm,
            Button("Full screen", window.toggle_full_screen, keys.FULL_SCREEN),
            heading("Sound"),
            Row(Label("Volume"), Grow(volume)),
            self._mute,
            self._device,
            Button("Sound check", self._check),
            self._heard,
            Grow(),
        )

        self._key_buttons = {
            action: Button("", partial(self._listen_for, action), look=Look.BARE, lit=True)
            for action in self._actions
        }
        rows = [
            Row(
                Grow(Label(action.meaning, Type.SMALL)), Pane(Row(button), width=130), margin=(8, 0)
            )
            for action, button in self._key_buttons.items()
        ]
        right = Column(
            in_play,
            heading(f"Keys // {title_of(game)}"),
            small_print(KEY_HELP),
            Grow(Scroll(Column(*rows, Grow(), gap=3))),
            Row(Grow(), Button(words.RESET_KEYS, partial(keys.reset, self._actions))),
        )
        body = Row(Grow(left, 4), Grow(right, 5), gap=40, fold=900)
        title = "Keys and settings // This does not pause a game"
        super().__init__(title, lambda: window.close_over(self), body, width=940)
        in_play.setVisible(game == "blackbox")
        self.setFocusProxy(volume)
        settings.changed.connect(self._refresh)
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action, name = self._rebinding, keys.name_of(event)
        if action is None or event.isAutoRepeat():
            event.ignore()
            return
        self._rebinding = None
        if name and (name != keys.PAUSE.key or action == keys.PAUSE):
            games = SCREENS.values() if action in keys.COMMON else ()
            rivals = [*self._actions, *(each for screens in games for each in screens.keys)]
            if moved := keys.rebind(action, name, rivals):
                self._window.say(f"“{moved[0].meaning}” had that key, and now has {moved[0].key}.")
        self._refresh()
        announce(self, f"{action.meaning}: {action.key}")

    def _listen_for(self, action: KeyAction) -> None:
        self._rebinding = action
        self._key_buttons[action].setFocus()
        self._refresh()
        announce(self, words.PRESS_A_KEY)

    def _refresh(self) -> None:
        self._mute.set(f"Sound: {'muted' if settings.muted else 'on'}")
        self._device.set(f"Output: {settings.device or 'as the system has it'}")
        self._text_size.set(f"Text size: {settings.text_size}%")
        self._calm.set(f"Motion: {'reduced' if settings.calm else 'full'}")
        where = "on headphones" if settings.headphones else "on speakers"
        self._speech.set(f"Read cues aloud: {where if settings.speech else 'off'}")
        self._prompts.set(f"Prompts: {'on' if settings.prompts else 'off'}")
        for action, button in self._key_buttons.items():
            button.set("press a key" if action == self._rebinding else action.key)
            button.setAccessibleName(f"{action.meaning}: {button.label}")

    def _next_text_size(self) -> None:
        larger = (size for size in theme.TEXT_SIZES if size > settings.text_size)
        settings.text_size = next(larger, theme.TEXT_SIZES[0])
        announce(self, self._text_size.label)

    def _next_speech(self) -> None:
        speech, headphones = settings.speech, settings.headphones
        settings.speech, settings.headphones = not headphones, speech and not headphones
        announce(self, self._speech.label)

    def _next_device(self) -> None:
        devices = ["", *self._window.speaker.devices()]
        current = devices.index(settings.device) if settings.device in devices else -1
        settings.device = devices[(current + 1) % len(devices)]

    def _check(self) -> None:
        self._heard.setText(sound_check(self._window))
        announce(self, self._heard.text())
