"""Where the program keeps things. BLACKBOX_DATA moves all of it."""

import os
from pathlib import Path

import platformdirs


def data() -> Path:
    return Path(os.environ.get("BLACKBOX_DATA") or platformdirs.user_data_dir("blackbox", False))


def recordings() -> Path:
    return data() / "recordings"


def tables() -> Path:
    """One folder for each seat that this computer holds."""
    return data() / "tables"


def logs() -> Path:
    return data() / "logs"
