"""Makes the download for this system: dist/blackbox/, and an archive of it with the licences."""

import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtGui import QGuiApplication

from blackbox import __version__
from ui.window import icon

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK, DIST = ROOT / "build", ROOT / "dist"
FOLDER = DIST / "blackbox"
SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]

# Qt's wheels hold no licence text, so theirs is in licences/. PyInstaller's loader is in the build.
DISTRIBUTIONS = (
    *("anyascii", "diff-match-patch", "msgspec", "platformdirs", "psutil", "pyinstaller"),
    *("pyparsing", "qasync", "segno", "tomli-w", "truststore", "websockets"),
)


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir()
    draw_icons()
    places = ["--workpath", str(WORK), "--distpath", str(DIST)]
    PyInstaller.__main__.run([str(HERE / "blackbox.spec"), *places, "-y", "--log-level", "WARN"])

    if SYSTEM == "linux":
        for file in (HERE / "blackbox-console.desktop", HERE / "add-to-menu", WORK / "icon.png"):
            shutil.copy(file, FOLDER)
        # A Python that was built from source carries megabytes of debugging symbols.
        pythons = [*FOLDER.glob("_internal/libpython*"), *FOLDER.rglob("lib-dynload/*.so")]
        subprocess.run(["strip", "--strip-debug", *pythons], check=True)
    elif SYSTEM == "macos":  # The app holds its own copy of everything.
        shutil.rmtree(FOLDER)
        FOLDER.mkdir()
        (DIST / "Blackbox.app").rename(FOLDER / "Blackbox.app")
    shutil.copytree(HERE / "licences", FOLDER / "licences")
    for part, file in licences():
        (FOLDER / "licences" / part).mkdir(exist_ok=True)
        shutil.copy(file, FOLDER / "licences" / part)

    packed = archive()
    unpacked = sum(file.lstat().st_size for file in FOLDER.rglob("*"))
    print(f"{packed}: {packed.stat().st_size >> 20} MiB, {unpacked >> 20} MiB unpacked")


def draw_icons() -> None:
    application = QGuiApplication(["freeze", "-platform", "offscreen"])
    for name, size in {"icon.png": 256, "icon.ico": 256, "icon.icns": 1024}.items():
        if not icon.draw(size).save(str(WORK / name)):
            sys.exit(f"{name} could not be written")
    application.shutdown()


def licences() -> Iterator[tuple[str, Path]]:
    """Each part of the build, with a file that its licence asks to travel with it."""
    home = sys.base_prefix if SYSTEM == "windows" else sysconfig.get_path("stdlib")
    yield "blackbox-console", ROOT / "LICENSE"
    yield "python", next(Path(home).glob("LICENSE*.txt"))
    yield "jetbrains-mono", ROOT / "ui" / "look" / "fonts" / "OFL.txt"
    for name in DISTRIBUTIONS:
        for file in metadata.files(name):
            if file.name.startswith(("LICENSE", "COPYING")):
                yield name, Path(file.locate())
    if shutil.which("dpkg-query"):
        for library in (FOLDER / "_internal").glob("lib*.so*"):
            if not library.is_symlink() and "python" not in library.name:  # The links are Qt's.
                query = ["dpkg-query", "--search", f"*/{library.name}"]
                owner = subprocess.run(query, capture_output=True, text=True).stdout
                if package := owner.partition(":")[0]:
                    yield package, Path("/usr/share/doc", package, "copyright")


def archive() -> Path:
    name = DIST / f"blackbox-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "macos":  # Python's zip would follow the app's links, and break its signature.
        subprocess.run(["ditto", "-ck", "--keepParent", FOLDER, f"{name}.zip"], check=True)
        return Path(f"{name}.zip")
    kind = "gztar" if SYSTEM == "linux" else "zip"
    return Path(shutil.make_archive(str(name), kind, DIST, FOLDER.name))


if __name__ == "__main__":
    main()
