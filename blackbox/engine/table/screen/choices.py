"""All that a seat can press: in the bar, under More, or found with `/`."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.table.campaign.history import HISTORY
from blackbox.engine.table.fields import Field, Option
from blackbox.engine.table.map import LAY_PICTURE
from blackbox.engine.table.messages import (
    Act,
    Answer,
    Command,
    Pause,
    PutSceneAway,
    SetPortrait,
    TapDice,
    TrimLog,
    TypeDice,
    Undo,
)
from blackbox.engine.table.screen.faces import PORTRAIT, may_portray
from blackbox.engine.table.view import Card, Fact, Offer, Prompt, View

Does: TypeAlias = Literal["send", "aim", "form", "file", "look", "read", "save", "open", "explain"]
Spot: TypeAlias = Literal["first", "bar", "menu", "finder"]

GAME, BY_HAND, FILES, SAFETY, READ, CAMPAIGN, TABLE = GROUPS = (
    "The game",
    "Set by hand",
    "Files",
    "Safety",
    "Read",
    "Campaign",
    "This table",
)
"""More's groups, in their order. The unit in hand has one of its own, ahead of them."""

MOST_IN_THE_BAR = 9
ONE_LINE_NOTES = "notes"
"""An offer that only the actions in stored rooms still take. Players write a `Note` instead."""


class Choice(Struct, frozen=True, omit_defaults=True):
    id: str
    """The offer, option, unit, page, file or panel that it is about."""
    label: str
    does: Does
    place: Spot
    detail: str = ""
    unit: str = ""
    """It is in the bar, or under More, only while this unit is in hand."""
    group: str = ""
    barred: str = ""
    grave: bool = False
    command: Command | None = None
    prompt: str = ""
    """The cue while it is being aimed, or the title of its form."""
    target: str = ""
    """The unit or place on the field that also stands for it."""
    odds: str = ""
    """What that target shows while it is lit."""
    aims: tuple["Choice", ...] = ()
    """What the bar holds while it is being aimed. Each one's `id` is the value to send. They
    have no `command`, which would double their size on the wire."""


def choices_of(view: View) -> list[Choice]:
    """In the order of the bar, and of More's groups."""
    return sorted(_choices(view), key=_rank_under_more)


def _rank_under_more(choice: Choice) -> int:
    return GROUPS.index(choice.group) if choice.place == "menu" and not choice.unit else -1


def _choices(view: View) -> Iterator[Choice]:
    cards = view.board.cards
    facts = [fact for card in cards.values() for fact in _facts(card)]
    on_sheets = {fact.offer for fact in facts}
    if view.question:
        yield from _answers(view.question, throws(view))
    on_the_map = {aim.offer for aim in view.board.map.aims} if view.board.map else ()
    for offer in sorted(view.offers, key=lambda offer: not offer.unit):
        choice = _offered(offer, cards.get(offer.unit), offer.id in on_sheets)
        if offer.id in on_the_map:  # It has no options: the map itself takes the press.
            prompt = f"{choice.prompt}. Choose a square on the map."
            yield replace(choice, does="aim", prompt=prompt)
        elif offer.id == ONE_LINE_NOTES and view.notes:
            continue
        elif offer.id != LAY_PICTURE:  # The map has a button for that.
            yield choice
    yield from _story(view)
    yield from _campaign(view)
    yield from _the_tables_own(view)
    for group in view.board.groups:
        for card in group.cards:
            yield Choice(card.id, card.name, "look", "finder", group.name)
    yield from _terms(facts + [mark for group in view.board.groups for mark in group.marks])


def _terms(facts: list[Fact]) -> Iterator[Choice]:
    """Each word that a sheet explains. It is barred only if no sheet offers it."""
    meanings = {fact.label: fact.meaning for fact in facts if fact.meaning}
    offered = {fact.label for fact in facts if fact.offer}
    barred = {e.label: f"{e.barred} " for e in facts if e.barred and e.label not in offered}
    for label, meaning in sorted(meanings.items()):
        yield Choice(label, label, "explain", "finder", barred.get(label, "") + meaning)


def _aims(offer: Offer) -> tuple[Choice, ...]:
    field = offer.fields[0]
    return tuple(_option(field, option, None, usual=True) for option in field.options)


def detail_of(option: Option) -> str:
    return _detail(option.note, option.odds)


def _detail(note: str, odds: int | str | None) -> str:
    return note if odds is None else f"{note} · {odds}%" if note else f"{odds}%"


def _facts(card: Card) -> Iterator[Fact]:
    return chain(card.face.bars, *(section.facts for section in card.face.sections))


def _option(field: Field, option: Option, command: Command | None, usual: bool) -> Choice:
    first = usual and (option.id == field.default or len(field.options) == 1)
    return Choice(
        option.id,
        option.label,
        "send",
        "first" if first else "bar",
        detail_of(option),
        grave=option.grave,
        command=command,
        target="" if option.grave else option.unit or option.place,
        odds="" if option.odds is None else f"{option.odds}%",
    )


def throws(view: View) -> bool:
    """Whether the open question is for dice that this seat throws with a tap."""
    field = view.question.field if view.question and view.question.mine else None
    return view.tap_dice and field is not None and field.kind == "dice"


def _answers(question: Prompt, tap: bool) -> Iterator[Choice]:
    """The GM can answer for anybody, but another's answer is never what Space sends."""
    if (field := question.field) is None:
        return
    place: Spot = "first" if question.mine else "bar"
    for option in field.options if field.kind == "pick" else ():
        yield _option(field, option, Answer(question.id, option.id), question.mine)
    if field.kind == "dice":
        label = f"Throw {field.label}" if tap else "Roll for me"
        yield Choice("", label, "send", place, command=Answer(question.id))
    elif field.kind in ("number", "text") and field.default:
        yield Choice("", f"Keep {field.default}", "send", place, command=Answer(question.id))
    elif field.kind in ("picks", "flag"):
        yield Choice("", "Answer", "form", place, prompt=question.text)


def _on_the_field(field: Field) -> bool:
    return all((each.unit or each.place) and not each.grave for each in field.options)


def _does(offer: Offer) -> Does:
    match offer.fields:
        case []:
            return "send"
        case [Field(kind="file")] | [Field(kind="file"), Field(name="file_name")]:
            return "file"
        case [Field(kind="pick") as only] if only.options and (
            len(only.options) <= MOST_IN_THE_BAR or _on_the_field(only)
        ):
            return "aim"
    return "form"


def _odds(offer: Offer, does: Does) -> int | str | None:
    """The offer's own odds, or its default option's, or the range over all of its options."""
    if offer.odds is not None or does != "aim":
        return offer.odds
    field = offer.fields[0]
    usual = [each for each in field.options if each.id == field.default] or field.options
    known = sorted({each.odds for each in usual if each.odds is not None})
    return f"{known[0]}-{known[-1]}" if len(known) > 1 else known[0] if known else None


def _prompt(offer: Offer, does: Does, card: Card | None) -> str:
    title = f"{card.name}: {offer.label}" if card and card.name not in offer.label else offer.label
    if does != "aim":
        return title if does == "form" else ""
    field = offer.fields[0]
    if _on_the_field(field):
        return f"{title}. Choose {'a target' if field.options[0].unit else 'a place'} on the field."
    return f"{title}." if field.label == offer.label else f"{title}. {field.label}?"


def _offered(offer: Offer, card: Card | None, on_a_sheet: bool) -> Choice:
    does = _does(offer)
    group = FILES if does == "file" else BY_HAND if offer.edit else GAME
    place: Spot = "finder" if offer.place == "menu" and on_a_sheet else offer.place
    return Choice(
        offer.id,
        offer.label,
        does,
        place,
        "not now" if offer.barred else _detail(offer.note, _odds(offer, does)),
        offer.unit,
        card.name if card else group,
        offer.barred,
        offer.grave,
        Act(offer.id) if does == "send" else None,
        _prompt(offer, does, card),
        aims=_aims(offer) if does == "aim" and not offer.barred else (),
    )


def _story(view: View) -> Iterator[Choice]:
    if view.gm:
        yield Choice("scenes", "Set a scene", "open", "menu", group=GAME)
    if view.gm and view.scene and not view.scene.ruled:
        yield Choice("scene", "Put the scene away", "send", "bar", command=PutSceneAway())
    notes = {note.unit: note for note in view.notes}
    for id, card in view.board.cards.items():
        if may_portray(card, notes.get(id)):
            yield Choice(PORTRAIT + id, "Choose a picture", "open", "finder", group=card.name)
        if card.face.picture and (card.mine or view.gm):
            remove = Choice(f"bare.{id}", "Remove the picture", "send", "menu", unit=id)
            yield replace(remove, group=card.name, command=SetPortrait(id))


def _campaign(view: View) -> Iterator[Choice]:
    for note in view.notes:
        place: Spot = "finder" if note.unit else "menu"  # A unit's are on its sheet.
        readers = "only the GM sees them" if note.secret else "everybody sees them"
        yield Choice(note.id, note.title, "open", place, readers, group=CAMPAIGN)
    if view.listing and view.listing.keeper:
        yield Choice("name", "Name the table", "open", "menu", view.listing.name, group=CAMPAIGN)
        detail = "one file, with the log and the secrets"
        yield Choice("backup", "Back up the table", "open", "menu", detail, group=CAMPAIGN)
    if view.listing and view.listing.owner:
        trim = Choice("trim", "Trim the log", "send", "menu", group=CAMPAIGN, command=TrimLog())
        yield replace(trim, detail="makes space in a full table, after a backup", grave=True)


def _the_tables_own(view: View) -> Iterator[Choice]:
    def sending(id: str, label: str, group: str, command: Command, detail: str = "") -> Choice:
        return Choice(id, label, "send", "menu", detail, group=group, command=command)

    for file in view.board.downloads:
        yield Choice(file.name, file.label, "save", "menu", file.note, group=FILES)
    agreeing = view.phase == "lobby" and not view.question
    yield Choice("limits", "Lines and Veils", "open", "bar" if agreeing else "menu", group=SAFETY)
    if view.gm:
        yield sending("check_in", "Check in", SAFETY, Pause("check_in"))
    yield sending("break", "Take a break", SAFETY, Pause("break"))
    for page in view.board.pages:
        group = CAMPAIGN if page.title == HISTORY else READ
        yield Choice(page.title, page.title, "read", "menu", group=group)
    yield Choice("log", "The whole log", "open", "menu", group=READ)
    yield Choice("players", "Players and invite", "open", "menu", group=TABLE)
    dice = "Let the console roll" if view.typed_dice else "Roll real dice"
    yield sending("type_dice", dice, TABLE, TypeDice(not view.typed_dice))
    if view.may_roll:
        dice = "Let the console roll" if view.tap_dice else "Throw my dice with a tap"
        yield sending("tap_dice", dice, TABLE, TapDice(not view.tap_dice), "tests and defence")
    if undo := undo_of(view):
        yield undo


def undo_of(view: View) -> Choice | None:
    if not view.undo:
        return None
    command = Undo(view.undo_step)
    return Choice("undo", "Undo", "send", "menu", view.undo, group=TABLE, command=command)
