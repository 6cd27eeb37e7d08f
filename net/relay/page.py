"""What a browser sees when it opens an invite. It is the same for every code."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

PAGE = Path(__file__).with_name("invite.html").read_text(encoding="utf-8")


def _only_ours(tag: str) -> str:
    [inline] = re.findall(rf"<{tag}>(.*?)</{tag}>", PAGE, re.S)
    return f"{tag}-src 'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": (
        f"default-src 'none'; {_only_ours('style')}; {_only_ours('script')}; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    # The address is the invite, so it must not be passed on or listed.
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
    "X-Content-Type-Options": "nosniff",
}
