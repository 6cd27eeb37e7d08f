"""`blackbox rooms` and `blackbox key`, for a relay's operator."""

import argparse
from pathlib import Path

from blackbox import folders
from net.invite import Invite, read_code, read_invite


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="the relay's folder (default: as for the relay)"
    )


def list_rooms(arguments: argparse.Namespace) -> None:
    from net.relay.storage import operator

    for room in operator.list_rooms(_folder(arguments)):
        seats = f"{room.seats_taken} seated{'' if room.has_an_owner else ', no owner'}"
        print(f"{room.code}  {room.used:%Y-%m-%d %H:%M}  {room.game:<16}  {seats}")


def issue_key(arguments: argparse.Namespace) -> None:
    """A relay does not know its own address, so a code alone gives only the end of the link."""
    from net.relay.storage import operator

    code = None if "/" in arguments.invite else read_code(arguments.invite)
    invite = Invite("", code) if code else read_invite(arguments.invite)
    token = operator.issue_key(_folder(arguments), invite.code)
    print(Invite(invite.relay, invite.code, token).link)


def _folder(arguments: argparse.Namespace) -> Path:
    folder: Path = arguments.data or folders.data()
    return folder
