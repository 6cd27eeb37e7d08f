"""A few lines to type in."""

from PySide6.QtWidgets import QPlainTextEdit

from ui.look import theme
from ui.look.theme import Type, px


class TextBox(QPlainTextEdit):
    def __init__(self, name: str, lines: int | None, kind: Type = Type.BODY) -> None:
        """`name` is what a screen reader calls it. With no `lines`, it fills its place."""
        super().__init__()
        self._lines, self._kind = lines, kind
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setStyleSheet(
            f"QPlainTextEdit {{ background: {theme.BLACK.name()}; color: {theme.AMBER.name()};"
            f" border: 1px solid {theme.METAL.name()}; }}"
            f"QPlainTextEdit:focus {{ border-color: {theme.AMBER.name()}; }}"
        )
        self._rescale()
        theme.scale.changed.connect(self._rescale)

    def _rescale(self) -> None:
        self.setFont(theme.font(self._kind))
        self.document().setDocumentMargin(px(10))
        height = self.fontMetrics().lineSpacing() * (self._lines or 2) + px(24)
        (self.setFixedHeight if self._lines else self.setMinimumHeight)(height)
