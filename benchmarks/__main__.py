"""Measures the console and the relay, each figure beside its baseline. See docs/performance.md."""

import argparse
import asyncio
import importlib
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

MEASURES = (
    "relay",
    "campaign",
    "long_log",
    "recordings",
    "skew",
    "page",
    "launch",
    "play",
    "touch",
    "call",
)
ON_REQUEST = (
    "soak",
    "table_commands",
    "table_screen",
    "bots",
    "breach_map",
    "voices",
)


async def measure(name: str) -> bool:
    """Prints its figures, and says whether they all met their targets."""
    print(f"\n{name} (load average {os.getloadavg()[0]:.1f})", flush=True)
    met = True
    with tempfile.TemporaryDirectory() as folder:
        async for figure in importlib.import_module(f"benchmarks.{name}").figures(Path(folder)):
            print(figure, flush=True)
            met &= figure.met
    return met


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"by default {', '.join(MEASURES)}; on request {', '.join(ON_REQUEST)}, or all",
    )
    names = parser.parse_args().names or MEASURES
    names = (*MEASURES, *ON_REQUEST) if "all" in names else names
    if unknown := set(names) - {*MEASURES, *ON_REQUEST}:
        parser.error(f"there is no benchmark called {', '.join(unknown)}")

    memory = psutil.virtual_memory().total >> 30
    print(f"{os.cpu_count()} cores, {memory} GiB, {platform.platform()}, Python {sys.version[:6]}")
    met = True
    for name in names:
        if name in MEASURES:
            met &= asyncio.run(measure(name))
        else:
            print(f"\n{name}", flush=True)
            met &= subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode == 0
    return not met


sys.exit(main())
