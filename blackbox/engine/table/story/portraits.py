"""The picture on a unit's token and sheet. Whoever may write the unit's notes may choose it."""

from collections.abc import Iterable, Mapping

from blackbox.engine import picture
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.campaign.notes import Subject
from blackbox.engine.table.messages import PortraitsSet, SetPortrait
from blackbox.engine.table.reasons import TableReason

MOST_PORTRAITS = 32


class Portraits:
    """They are filed by subject, since a game may use a unit's id again."""

    def __init__(
        self, pictures: Mapping[str, str], subjects: Iterable[Subject], viewer: Viewer
    ) -> None:
        self._subjects = {each.unit: each for each in subjects if each.unit and not each.secret}
        self._pictures, self._viewer = pictures, viewer

    @property
    def by_unit(self) -> dict[str, str]:
        return {unit: self._pictures.get(each.id, "") for unit, each in self._subjects.items()}

    def may_choose(self, unit: str) -> bool:
        return unit in self._subjects and self._viewer.runs(self._subjects[unit].seat)

    def choose(self, command: SetPortrait) -> PortraitsSet:
        """Those of units that have gone are dropped now."""
        if not self.may_choose(command.unit):
            raise Refusal(TableReason.NOT_YOUR_UNIT)
        chosen = self.by_unit | {command.unit: picture.read_id(command.picture)}
        pictures = {self._subjects[unit].id: id for unit, id in chosen.items() if id}
        if len(pictures) > MOST_PORTRAITS:
            raise Refusal(TableReason.TOO_MANY_PORTRAITS, limit=MOST_PORTRAITS)
        return PortraitsSet(pictures)
