"""A headset is a page that carries the call for a seat in the window, and can do nothing else.

Its key is made from the seat's token. So the relay stores nothing to know it, it outlasts a
restart, it cannot be turned back into the token, and it is worthless once the seat is lost.
"""

import hmac

from net.invite import Invite


def headset_key(token_hash: str) -> str:
    return hmac.digest(token_hash.encode(), b"headset", "sha256").hex()[:32]


def headset_link(invite: Invite, token_hash: str) -> str:
    """The key is in the fragment, so that no proxy logs it."""
    return f"{invite}#headset={headset_key(token_hash)}"
