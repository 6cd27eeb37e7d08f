"""What brings a phone, which shows one tab at a time, to another."""

from collections.abc import Iterator
from typing import Literal
from zlib import crc32

from msgspec import Struct, json

from blackbox.engine.table.screen.players import inviting
from blackbox.engine.table.view import View


class Summons(Struct, frozen=True):
    tab: Literal["Me", "Field"]
    occasion: str
    """A phone goes to the tab once, when this is new."""


def summonses(view: View, hand: str, beckons: bool) -> Iterator[Summons]:
    """The most pressing first."""
    board = view.board
    if view.scene:
        yield Summons("Field", f"scene {crc32(json.encode(view.scene))}")
    if board.shelf:
        yield Summons("Field", f"shelf {board.shelf}")
    if inviting(view):
        yield Summons("Field", "invite")
    if board.map:
        yield Summons("Field", "map")
    if beckons:
        yield from _to_the_choices(view, hand)
    if board.notice:
        yield Summons("Me", board.notice.title)
    elif hand and view.phase == "lobby" and not board.map:
        yield Summons("Me", f"sheet {hand}")


def _to_the_choices(view: View, hand: str) -> Iterator[Summons]:
    question, cards = view.question, view.board.cards.values()
    if question is None:
        on_the_field = sum(card.mine and card.state == "ready" for card in cards) > 1
    elif question.field and question.field.kind != "dice":
        on_the_field = any(option.unit or option.place for option in question.field.options)
    else:  # Dice are thrown from the bar, which every tab has.
        return
    occasion = f"question {question.id}" if question else f"turn {hand}"
    yield Summons("Field" if on_the_field or view.board.map else "Me", occasion)
