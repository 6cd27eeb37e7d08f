"""A guest's line to the host, through a proxy that can be unplugged."""

from net.invite import Invite, relay_at
from tests.net.proxy import free_port


def through(proxy):
    def via(invite):
        proxy.target = int(invite.place.rpartition(":")[2])
        return Invite(relay_at("127.0.0.1", proxy.port), invite.code)

    return via


def unplug(proxy):
    """Returns the way to plug it back in."""
    target, proxy.target = proxy.target, free_port()
    proxy.cut()
    return lambda: setattr(proxy, "target", target)
