import os
import sys
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from net import tunnel
from ui.desktop import sight

HUMAN_DELAYS = sight.DELAYS

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# So that no test, nor any program that it starts, can reach the real Cloudflare.
os.environ["BLACKBOX_CLOUDFLARED"] = os.devnull
tunnel.STUN = ()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """.ci/run installs all that any test needs, so there a skip is a check that was lost."""
    report = yield
    if report.skipped and os.environ.get("BLACKBOX_SKIP_NOTHING") and sys.platform == "linux":
        _, _, reason = report.longrepr
        if "IPv6" not in reason:  # A container may have none, and it cannot be installed.
            report.outcome, report.longrepr = "failed", f"No test may skip in CI. {reason}"
    return report


@pytest.fixture(autouse=True, scope="session")
def quick_eyes():
    """The players in tests see a control before it is there, so that no test waits to press it."""
    with mock.patch.object(sight, "DELAYS", sight.Delays(-60_000, 0, 0)):
        yield


@pytest.fixture
def human_eyes(monkeypatch):
    monkeypatch.setattr(sight, "DELAYS", HUMAN_DELAYS)


@pytest.fixture
def no_system_proxy(monkeypatch):
    for scheme in ("http", "https", "ws", "wss", "socks", "all", "no"):
        monkeypatch.delenv(f"{scheme}_proxy", raising=False)
        monkeypatch.delenv(f"{scheme.upper()}_PROXY", raising=False)


@pytest.fixture
def cloudflare(tmp_path, monkeypatch, no_system_proxy):
    """A stand-in that Blackbox fetches from and tunnels through, with no waiting for names."""
    from net.tunnel.lifetime import Waits
    from tests.net.tunnel.cloudflare import Cloudflare

    monkeypatch.setattr("net.tunnel.lifetime.WAITS", Waits(poll_s=0.02, settle_s=0, watch_s=0.05))
    with Cloudflare(tmp_path / "cloudflare") as stand_in:
        for name, value in stand_in.environment.items():
            monkeypatch.setenv(name, value)
        yield stand_in
