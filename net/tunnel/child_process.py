"""A child process that ends when we do, even if we are killed."""

import subprocess
import sys
from collections.abc import Mapping, Sequence

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes
    from functools import cache

    _KILL_ON_JOB_CLOSE, _EXTENDED_LIMITS = 0x2000, 9

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, as on 64-bit Windows."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("rest", ctypes.c_uint64 * 15),
        )

    @cache
    def _job() -> wintypes.HANDLE:
        """Windows closes this handle when we end, and ends whatever is in the job."""
        create = ctypes.WinDLL("kernel32").CreateJobObjectW
        create.restype = wintypes.HANDLE
        job, limits = wintypes.HANDLE(create(None, None)), _Limits(flags=_KILL_ON_JOB_CLOSE)
        ctypes.windll.kernel32.SetInformationJobObject(
            job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        return job

    def spawn(command: Sequence[str], environment: Mapping[str, str]) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
        handle = wintypes.HANDLE(process._handle)  # type: ignore[attr-defined]
        ctypes.windll.kernel32.AssignProcessToJobObject(_job(), handle)
        return process

else:
    # The shell becomes the command, and leaves a watcher on our end of its standard input. When
    # that closes, for whatever reason, the watcher ends the process group, which is theirs alone.
    _WATCHED = 'exec 3<&0; (read -r _ <&3; kill 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'

    def spawn(command: Sequence[str], environment: Mapping[str, str]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            ["/bin/sh", "-c", _WATCHED, "sh", *command],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
