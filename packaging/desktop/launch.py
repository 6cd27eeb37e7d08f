"""Where the frozen program starts."""

import os
import sys

# A windowed program on Windows has no standard streams.
sys.stdout = sys.stdout or open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
sys.stderr = sys.stderr or sys.stdout

# PyInstaller points these into the bundle, and the file manager or cloudflared would inherit them
# and load our libraries. The loader has already read its own, and Qt has a qt.conf.
del os.environ["QT_PLUGIN_PATH"], os.environ["QML2_IMPORT_PATH"]
if sys.platform == "linux":
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")

if sys.argv[1:] == ["-m", "sounds.player"]:  # The speaker takes this program for Python.
    from sounds.player import main
elif sys.argv[1:] == ["-m", "sounds.clips"]:
    from sounds.clips import main
else:
    from blackbox.__main__ import main

sys.exit(main())
