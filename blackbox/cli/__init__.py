"""The `blackbox` command. It imports Qt only to open a window."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from blackbox import __version__
from blackbox.cli import doctor, relay, rooms
from blackbox.engine import export
from blackbox.engine.names import printable
from blackbox.engine.recording import open_recording
from blackbox.engine.refusal import Reason, Refusal
from blackbox.games import GAMES
from blackbox.starting import nothing_to_put_away
from net.tunnel import TERMS

if TYPE_CHECKING:
    from ui.shell.shell import Shell


class InstallProblem(Reason):
    NO_WINDOW = "This install cannot open a window ({cause}); it can still run `blackbox relay`."


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        _run(argv)
    except BrokenPipeError:  # The reader, such as `head`, has all that it wanted.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # For the flush at exit.
    except Refusal as refusal:
        print(printable(refusal.message), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


def _run(argv: Sequence[str] | None) -> None:
    try:
        arguments = _parser().parse_args(argv)
        arguments.run(arguments)
    finally:
        print(end="", flush=True)  # Here, where a closed pipe can be caught.


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blackbox",
        description="A console for Blackbox, the ten-minute roleplaying game for a mech and its "
        "pilot. With no command, it opens the start screen.",
        epilog="Set BLACKBOX_DATA to keep settings, games and recordings in another folder.",
    )
    parser.add_argument("--version", action="version", version=f"blackbox {__version__}")
    parser.set_defaults(run=_start)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: object, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        return added

    host = command("host", _host, "open a table on this network, and print its invite")
    host.add_argument("--game", type=str.lower, choices=list(GAMES), default="blackbox")
    host.add_argument("--seat", type=str.lower, help="in Blackbox, mech (the default) or pilot")
    host.add_argument("--scenario", type=Path, metavar="FILE", help="a scenario file to play")

    host.add_argument(
        "--tunnel",
        action="store_true",
        help="host far away: fetch cloudflared, and open a tunnel under Cloudflare's terms",
    )

    command("join", _join, "open the window at a friend's table").add_argument("invite", nargs="+")

    relay.add_arguments(command("relay", relay.run, "run a relay, with no window"))

    rooms.add_data_argument(command("rooms", rooms.list_rooms, "list a relay's rooms"))

    key = command("key", rooms.issue_key, "print a new key link for the owner of a relay's room")
    key.add_argument("invite", help="the room's invite, or its code")
    rooms.add_data_argument(key)

    doctor.add_arguments(command("doctor", doctor.run, "try each step of hosting, and report"))

    check = command("scenario", _scenario, "check a scenario file, and print what it says as JSON")
    check.add_argument("file", type=Path)
    check.add_argument("--game", type=str.lower, choices=list(GAMES), default="blackbox")

    command("replay", _replay, "play a recording").add_argument("file", type=Path)

    write = command("export", _export, "write a recording to standard output")
    write.add_argument("file", type=Path)
    write.add_argument("--format", type=str.lower, choices=export.FORMATS, default="md")
    return parser


def _open_window(begin: "Callable[[Shell], None]") -> None:
    with nothing_to_put_away():  # Until the window has a handler of its own.
        try:
            from ui import app
        except ImportError as error:
            raise Refusal(InstallProblem.NO_WINDOW, cause=error) from error
        app.run(begin)


def _start(arguments: argparse.Namespace) -> None:
    _open_window(lambda shell: shell.start())


def _host(arguments: argparse.Namespace) -> None:
    game, seat = arguments.game, arguments.seat
    GAMES[game].seat_for(GAMES[game].empty, seat, taken=())
    scenario = GAMES[game].read_scenario(arguments.scenario) if arguments.scenario else None
    options = {"scenario": msgspec.to_builtins(scenario)} if scenario else {}
    if arguments.tunnel:
        print(TERMS, file=sys.stderr)
    show = partial(print, flush=True)
    _open_window(lambda shell: shell.host(game, seat, options, show, far_away=arguments.tunnel))


def _join(arguments: argparse.Namespace) -> None:
    from net.invite import read_invite

    invite = read_invite(" ".join(arguments.invite))
    _open_window(lambda shell: shell.join(invite))


def _replay(arguments: argparse.Namespace) -> None:
    opened = open_recording(arguments.file, GAMES)
    _open_window(lambda shell: shell.replay(opened))


def _scenario(arguments: argparse.Namespace) -> None:
    scenario = GAMES[arguments.game].read_scenario(arguments.file)
    print(msgspec.json.format(msgspec.json.encode(scenario)).decode())


def _export(arguments: argparse.Namespace) -> None:
    chronicle = open_recording(arguments.file, GAMES).chronicle
    print(export.FORMATS[arguments.format](chronicle), end="")
