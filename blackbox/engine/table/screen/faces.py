"""Finishes a game's cards, so that a screen can draw them as they come."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from blackbox.engine.table.view import Card, Face, Fact, Meter, Note, Offer, Section, View

_CONDITIONS = "Conditions"
_WRITTEN = {False: "Written notes", True: "Secret notes"}
_PICTURE = "Picture"
PORTRAIT = "portrait."
"""With a unit's id after it, this names the choice of that unit's picture."""


def with_faces(view: View, portraits: Mapping[str, str] = {}) -> View:
    """The same view, with facts that name only the offers and editors that this seat has."""
    by_unit = groupby(sorted(view.offers, key=_unit), _unit)
    offers = {unit: list(own) for unit, own in by_unit}
    written = {note.unit: note for note in view.notes}

    def finished(card: Card) -> Card:
        face = _finished(card, offers.get(card.id, ()), _why_not(view, card))
        note = written.get(card.id)
        face = _annotated(face, note) if note else face
        if card.id in portraits:
            face = replace(face, picture=portraits[card.id])
        return replace(card, face=_portrayed(face, card) if may_portray(card, note) else face)

    groups = (replace(each, cards=tuple(map(finished, each.cards))) for each in view.board.groups)
    return replace(view, board=replace(view.board, groups=tuple(groups)))


def may_portray(card: Card, note: Note | None) -> bool:
    """Whether to offer this seat the choice of that unit's picture."""
    return card.mine and note is not None and note.longest > 0 and not note.secret


def spoken(fact: Fact | Meter) -> str:
    share = f"{fact.value} of {fact.limit}" if fact.limit else ""
    return " ".join(filter(None, (fact.label, share, fact.text)))


def section(title: str, facts: Iterable[Fact]) -> Section:
    return Section(title, tuple(facts))


def stats(facts: Iterable[Fact]) -> Section:
    return Section("Stats", tuple(facts), "stats")


def notes(facts: Iterable[Fact]) -> Section:
    return Section("Notes", tuple(facts), "notes")


def _unit(offer: Offer) -> str:
    return offer.unit


def _why_not(view: View, card: Card) -> str:
    """Why something on one's own sheet cannot be used now."""
    if not card.mine or card.state == "out" or view.phase != "running":
        return ""
    if view.paused or view.question:
        return "Not while the table waits."
    return "Not just now." if card.state == "ready" else "Not until its turn."


def _finished(card: Card, offers: Sequence[Offer], why_not: str) -> Face:
    face = card.face
    ids = {offer.id for offer in offers}
    editors = {field.name: offer.id for offer in offers if offer.edit for field in offer.fields}

    def wired(facts: Iterable[Fact]) -> tuple[Fact, ...]:
        """An empty fact is shown only to a seat that may fill it in."""
        every = (_wired(fact, ids, editors, why_not) for fact in facts)
        return tuple(fact for fact in every if fact.editor or not _is_blank(fact))

    sections = [replace(each, facts=wired(each.facts)) for each in face.sections]
    if all(each.title != _CONDITIONS for each in sections):
        sections.append(Section(_CONDITIONS, face.marks, "notes"))
    sections.sort(key=lambda each: (each.look == "notes", each.title != _CONDITIONS))
    sections = [each for each in sections if each.facts]
    if pressed := [each for each in sections if each.look == "stats" and each.facts[0].offer]:
        sections[sections.index(pressed[0])] = replace(pressed[0], title="Press a stat to test it")
    return replace(face, bars=wired(face.bars), sections=tuple(sections), spoken=_spoken(card))


def _spoken(card: Card) -> str:
    face = card.face
    facts = (card.side, face.standing, face.about, *map(spoken, face.bars + face.marks))
    return ", ".join(filter(None, facts))


def _annotated(face: Face, note: Note) -> Face:
    """A unit's notes come after the rest of its sheet, and a press opens them."""
    fact = Fact("", note.text or "Press to write.", offer=note.id if note.longest else "")
    return _ending_with(face, Section(_WRITTEN[note.secret], (fact,), "notes"))


def _portrayed(face: Face, card: Card) -> Face:
    words = "Press to change it." if face.picture else "Press to choose one."
    fact = Fact("", words, offer=PORTRAIT + card.id)
    return _ending_with(face, Section(_PICTURE, (fact,), "notes"))


def _ending_with(face: Face, last: Section) -> Face:
    others = (each for each in face.sections if each.title != last.title)
    return replace(face, sections=(*others, last))


def _is_blank(fact: Fact) -> bool:
    return not (fact.text or fact.limit or fact.meaning or fact.offer)


def _wired(fact: Fact, offers: set[str], editors: Mapping[str, str], why_not: str) -> Fact:
    if not (fact.offer or fact.field):
        return fact
    editor = editors.get(fact.field, "")
    if fact.offer and fact.offer not in offers:
        fact = replace(fact, offer="", barred=why_not)
    return replace(fact, field=fact.field if editor else "", editor=editor)
