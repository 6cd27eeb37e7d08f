"""Finishes a game's cards, so that a screen can draw them as they come."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from blackbox.engine.table.view import Card, Face, Fact, Note, Offer, Section, View

_CONDITIONS = "Conditions"
PORTRAIT = "portrait."
"""With a unit's id after it, this names the choice of that unit's picture."""


def with_faces(view: View, portraits: Mapping[str, str] = {}) -> View:
    """The same view, with facts that name only the offers and editors that this seat has."""
    offers = defaultdict[str, list[Offer]](list)
    for offer in view.offers:
        offers[offer.unit].append(offer)
    written = {note.unit: note for note in view.notes}

    def finished(card: Card) -> Card:
        note, picture = written.get(card.id), portraits.get(card.id, card.face.picture)
        ending = list(_ending(card, note, picture))
        face = _finished(card, offers[card.id], _why_not(view, card), ending)
        return replace(card, face=replace(face, picture=picture))

    groups = (replace(each, cards=tuple(map(finished, each.cards))) for each in view.board.groups)
    return replace(view, board=replace(view.board, groups=tuple(groups)))


def may_portray(card: Card, note: Note | None) -> bool:
    """Whether to offer this seat the choice of that unit's picture."""
    return card.mine and note is not None and note.longest > 0 and not note.secret


def spoken(fact: Fact) -> str:
    share = f"{fact.value} of {fact.limit}" if fact.limit else ""
    return " ".join(filter(None, (fact.label, share, fact.text)))


def section(title: str, facts: Iterable[Fact]) -> Section:
    return Section(title, tuple(facts))


def stats(facts: Iterable[Fact]) -> Section:
    return Section("Stats", tuple(facts), "stats")


def notes(facts: Iterable[Fact]) -> Section:
    return Section("Notes", tuple(facts), "notes")


def _why_not(view: View, card: Card) -> str:
    """Why something on one's own sheet cannot be used now."""
    if not card.mine or card.state == "out" or view.phase != "running":
        return ""
    if view.paused or view.question:
        return "Not while the table waits."
    return "Not just now." if card.state == "ready" else "Not until its turn."


def _finished(card: Card, offers: Sequence[Offer], why_not: str, ending: list[Section]) -> Face:
    face = card.face
    ids = {offer.id for offer in offers}
    editors = {field.name: offer.id for offer in offers if offer.edit for field in offer.fields}

    def wired(facts: Iterable[Fact]) -> tuple[Fact, ...]:
        """An empty fact is shown only to a seat that may fill it in."""
        every = [_wired(e, ids, editors, why_not) if e.offer or e.field else e for e in facts]
        return tuple([e for e in every if e.text or e.meaning or e.limit or e.offer or e.editor])

    sections = [replace(each, facts=wired(each.facts)) for each in face.sections if each.facts]
    if face.marks and all(each.title != _CONDITIONS for each in face.sections):
        sections.append(Section(_CONDITIONS, face.marks, "notes"))
    sections.sort(key=lambda each: (each.look == "notes", each.title != _CONDITIONS))
    sections = [each for each in sections if each.facts]
    if pressed := [each for each in sections if each.look == "stats" and each.facts[0].offer]:
        sections[sections.index(pressed[0])] = replace(pressed[0], title="Press a stat to test it")
    for last in ending:
        sections = [*(each for each in sections if each.title != last.title), last]
    return replace(face, bars=wired(face.bars), sections=tuple(sections), spoken=_spoken(card))


def _spoken(card: Card) -> str:
    face = card.face
    facts = (card.side, face.standing, face.about, *map(spoken, face.bars + face.marks))
    return ", ".join(filter(None, facts))


def _ending(card: Card, note: Note | None, picture: str) -> Iterator[Section]:
    """A unit's notes and its picture come after the rest of its sheet. A press opens each."""
    if note:
        fact = Fact("", note.text or "Press to write.", offer=note.id if note.longest else "")
        yield Section("Secret notes" if note.secret else "Written notes", (fact,), "notes")
    if may_portray(card, note):
        words = "Press to change it." if picture else "Press to choose one."
        yield Section("Picture", (Fact("", words, offer=PORTRAIT + card.id),), "notes")


def _wired(fact: Fact, offers: set[str], editors: Mapping[str, str], why_not: str) -> Fact:
    if fact.offer and fact.offer not in offers:
        fact = replace(fact, offer="", barred=why_not)
    if not fact.field:
        return fact
    editor = editors.get(fact.field, "")
    return replace(fact, field=fact.field if editor else "", editor=editor)
