"""`blackbox doctor`, for those who have no terminal."""

import asyncio
from functools import partial

from net.doctor import Examination, Finding, Verdict, preamble
from net.tunnel import TERMS
from net.tunnel.lifetime import TunnelNews
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Form
from ui.menus.navigation import Navigation
from ui.widgets.button import Button
from ui.widgets.copying import CopyButton
from ui.widgets.label import Label, Prose, headline, small_print
from ui.widgets.layout import Column, Grow, Pane, Row, Scroll
from ui.widgets.progress import Progress

PURPOSE = (
    "This tries the sound, the data folder and a port, and then a tunnel. It takes about a "
    "minute, and gives you a report with no invite in it, to paste into a bug."
)
_INKS = {Verdict.OK: theme.GREEN, Verdict.FAILED: theme.RED, Verdict.NOT_TRIED: theme.DIM}


class DoctorPage(Form):
    def __init__(self, shell: Navigation) -> None:
        self._speaker = shell.window.speaker
        self._report = [preamble()]
        self._doing, self._progress = Prose(ink=theme.DIM), Progress("Checking")
        self._copy = CopyButton("Copy the report", lambda: "\n".join(self._report), lit=True)
        everything = Button("I agree: check everything", partial(self._begin, True), lit=True)
        at_home = Button("Check without a tunnel", partial(self._begin, False))
        self._findings = Column(
            Prose(PURPOSE), Prose(TERMS, ink=theme.DIM), Row(everything, at_home, Grow()), gap=16
        )
        body = Column(
            headline("Check this computer"),
            self._findings,
            self._doing,
            self._progress,
            Row(self._copy, Grow()),
            Grow(),
            gap=16,
            margin=(0, 20),
        )
        super().__init__("Check", shell.about, Column(Scroll(body)), width=860)
        self._progress.hide()
        self._copy.hide()

    def _begin(self, far_away: bool) -> None:
        self._findings.refill([small_print(self._report[0])])
        self._examining = asyncio.create_task(self._examine(far_away))
        self.dismissed.connect(self._examining.cancel)

    async def _examine(self, far_away: bool) -> None:
        await Examination(self._add, self._hear).run(self._speaker.trouble(), far_away)
        self._doing.tell("")
        self._progress.hide()
        self._copy.show()
        self._copy.setFocus()

    def _add(self, finding: Finding) -> None:
        self._report.append(str(finding))
        check = Pane(Row(Label(finding.check)), width=130)
        verdict = Pane(
            Row(Label(finding.verdict.upper(), Type.STATUS, _INKS[finding.verdict])), width=100
        )
        self._findings.add(Row(check, verdict, Grow(Prose(finding.detail, Type.SMALL))))
        announce(self, f"{finding.check}: {finding.verdict}. {finding.detail}")

    def _hear(self, news: TunnelNews) -> None:
        self._doing.set(news.state.value)
        self._progress.set(news.share)
