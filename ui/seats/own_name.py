"""Where a player gives their own name. It is remembered for the next table."""

from blackbox.engine.names import LONGEST_NAME
from ui.desktop.settings import settings
from ui.look.theme import Type
from ui.seats import words
from ui.widgets.field import Field


class OwnName(Field):
    def __init__(self, kind: Type = Type.BODY) -> None:
        super().__init__(words.YOUR_NAME, words.YOUR_NAME, kind)
        self.setMaxLength(LONGEST_NAME)
        self.setText(settings.name)
        self.textEdited.connect(self._remember)

    def _remember(self, name: str) -> None:
        settings.name = name
