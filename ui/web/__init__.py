"""The browser page: plain ES modules and CSS. Importing this reads none of it."""

from net.relay.site import Site


def public_site() -> Site:
    """For a standalone relay, whose start page lets anyone host."""
    from ui.web.site import make_site

    return make_site(anyone_may_host=True)


def desktop_site() -> Site:
    from ui.web.site import make_site

    return make_site(anyone_may_host=False)
