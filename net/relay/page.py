"""What a browser sees when it opens an invite. It is the same for every code."""

from pathlib import Path

PAGE = Path(__file__).with_name("invite.html").read_text(encoding="utf-8")
HEADERS = {"Content-Type": "text/html; charset=utf-8"}
