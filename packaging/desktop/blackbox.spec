# What goes into the download. freeze.py runs this, once it has drawn the icon.

import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from blackbox import __version__

# Games and screens are imported by name, where PyInstaller cannot follow.
PACKAGES = ("blackbox", "net", "sounds", "ui")

# Installed for the tests. Our libraries import them if they can, and they would bring pytest along.
FOR_TESTS = ("attr", "attrs", "requests", "trio", "urllib3", "websockets.trio")

# Qt's plugins for rare pictures, touch keyboards and embedded boards, and all that they link.
# FFmpeg's stays, with the QML libraries that it links: it decodes the recorded voices.
UNUSED_QT = re.compile(
    r"plugins/(egldeviceintegrations|generic|iconengines|networkinformation|tls)/"
    r"|plugins/imageformats/(?!\w*q(jpeg|webp)\.)"  # A map's picture needs these two.
    r"|plugins/(wayland-graphics-integration-client|xcbglintegrations)/"
    r"|plugins/platforms/\w*(direct2d|egl|linuxfb|minimal|vkkhr|vnc)|qgtk3|translations/"
    r"|Qt6?(EglF|Pdf|Svg|VirtualKeyboard)|virtualkeyboard|opengl32sw"
)

# On Linux, what Python links and what a desktop may lack. Graphics, fonts, D-Bus and PulseAudio
# must be the user's own: an older copy of ours would break the drivers that load beside it.
CARRIED_LIBRARIES = re.compile(
    r"lib(python|bz2|crypto|ffi|lzma|mpdec|sqlite3|ssl|va[.-]"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|util))"
)


def wanted(entry):
    name, source, kind = entry
    if sys.platform == "linux" and kind == "BINARY" and "site-packages" not in source:
        return CARRIED_LIBRARIES.match(name)
    return not UNUSED_QT.search(Path(name).as_posix())


found = Analysis(
    ["launch.py"],
    pathex=[str(Path(SPECPATH).parents[1])],
    hiddenimports=[
        module for each in (*PACKAGES, "anyascii") for module in collect_submodules(each)
    ],
    datas=[file for each in (*PACKAGES, "anyascii") for file in collect_data_files(each)],
    excludes=["PySide6.QtMultimediaWidgets", "readline", "setuptools", "tkinter", *FOR_TESTS],
)
code = PYZ(found.pure)
icon = str(Path(workpath).parent / ("icon.icns" if sys.platform == "darwin" else "icon.ico"))


def program(name, console):
    looks = {} if sys.platform == "linux" else {"icon": icon, "console": console}
    return EXE(code, found.scripts, name=name, exclude_binaries=True, upx=False, **looks)


programs = [program("blackbox", console=False)]
if sys.platform == "win32":  # There, one program cannot both print and open without a terminal.
    programs.append(program("blackbox-terminal", console=True))

files = list(filter(wanted, found.binaries + found.datas))
folder = COLLECT(*programs, files, name="blackbox", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Blackbox.app",
        icon=icon,
        version=__version__,
        bundle_identifier="games.blackbox.console",
        info_plist={
            "CFBundleDisplayName": "Blackbox",
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "14.4",  # What Qt's libraries ask for.
            "NSAppSleepDisabled": True,  # A napping host would look to its relay like a stall.
            "NSLocalNetworkUsageDescription": "To play with a friend on your network.",
        },
    )
