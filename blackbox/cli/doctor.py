"""`blackbox doctor`. The report goes to standard output, and all else to standard error."""

import argparse
import sys

from net.tunnel import TERMS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tunnel",
        action=argparse.BooleanOptionalAction,
        help="whether to fetch cloudflared and try a tunnel under Cloudflare's terms (it asks)",
    )


def run(arguments: argparse.Namespace) -> None:
    from net.doctor import Examination, Verdict, preamble
    from net.relay.running import run_loop

    far_away = _ask() if arguments.tunnel is None else arguments.tunnel
    print(preamble())
    examination = Examination(lambda finding: print(finding, flush=True))
    run_loop(examination.run(_sound_trouble(), far_away))
    if any(each.verdict is Verdict.FAILED for each in examination.findings.values()):
        raise SystemExit(1)


def _ask() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        print("To try a tunnel too, add --tunnel.", file=sys.stderr)
        return False
    print(f"{TERMS}\n\nTry a tunnel too? It takes a minute. [y/N] ", end="", file=sys.stderr)
    sys.stderr.flush()
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _sound_trouble() -> str | None:
    try:
        from PySide6.QtCore import QCoreApplication

        from sounds.speaker import Speaker
        from ui.desktop.settings import settings
    except ImportError as error:
        return f"This install has no sound ({error})."
    _ = QCoreApplication.instance() or QCoreApplication(["blackbox"])
    speaker = Speaker()
    speaker.configure(settings.volume, settings.muted, settings.device)
    return speaker.trouble()
