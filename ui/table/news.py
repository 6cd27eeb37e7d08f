"""What a new view brings: lines to announce, one sound, and moments that wait to be read aloud.

ui/web/table/news.js is its twin, and both pass tests/ui/table/cases.json.
"""

from blackbox.engine.table.screen.script import GreatMoment, Script
from blackbox.engine.table.view import View


class News:
    def __init__(self, view: View) -> None:
        self._view = view
        self.told = ""
        self.sound = ""
        self.moments: list[GreatMoment] = []

    def follow(self, view: View, script: Script) -> None:
        """A GM's, a player's and a watcher's logs are numbered apart, so a move brings none."""
        same_log = (view.gm, view.may_roll) == (self._view.gm, self._view.may_roll)
        known = (self._view if same_log else view).log
        heard = known[-1].number if known else 0
        waiting = {each.number for each in self.moments if same_log}
        self._view = view
        self.told = ". ".join(line.text for line in view.log if line.number > heard)
        self.sound = next((each.cue for each in script.sounds if each.number > heard), "")
        self.moments = [
            each for each in script.moments if each.number > heard or each.number in waiting
        ]
