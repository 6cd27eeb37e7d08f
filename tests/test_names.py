"""One name means one thing, outside the games and the messages, which have words of their own."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SHARED = ("blackbox/cli", "blackbox/engine", "net", "sounds", "ui")
MESSAGES = ("messages.py", "protocol.py")
DRAWN_UNDER_THE_SAME_NAME = {"Field", "Token"}


def repeated(suffix):
    paths = (path for folder in SHARED for path in (ROOT / folder).rglob(f"*{suffix}"))
    code = "".join(path.read_text("utf-8") for path in paths if path.name not in MESSAGES)
    names = Counter(re.findall(r"^(?:export )?class ([A-Z]\w+)", code, re.M))
    return {name for name, count in names.items() if count > 1}


def test_no_two_classes_share_a_name():
    assert repeated(".py") == DRAWN_UNDER_THE_SAME_NAME
    assert repeated(".js") == set()
