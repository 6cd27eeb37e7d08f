"""Keeps the computer and its display awake while two people sit still and talk.

Requests may overlap: a host's lasts as long as the table, and a game's as long as the game.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_REASON = "A game is under way"

if sys.platform == "win32":
    import ctypes

    _CONTINUOUS, _DISPLAY, _SYSTEM = 0x80000000, 0x2, 0x1
    _requests = 0  # Windows keeps one state for a thread, so we count them ourselves.

    def _count(change: int) -> None:
        global _requests
        _requests += change
        state = _CONTINUOUS | (_DISPLAY | _SYSTEM if _requests else 0)
        ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(state))

    @contextmanager
    def display_awake() -> Iterator[None]:
        _count(+1)
        try:
            yield
        finally:
            _count(-1)

elif sys.platform == "darwin":
    import ctypes
    from ctypes import c_char_p, c_uint64, c_void_p

    # An activity that the user began also keeps App Nap from slowing a covered window's relay.
    _USER_INITIATED, _DISPLAY = 0x00FFFFFF, 1 << 40

    ctypes.CDLL("/System/Library/Frameworks/Foundation.framework/Foundation")
    _objc = ctypes.CDLL("/usr/lib/libobjc.A.dylib")
    _objc.objc_getClass.restype = _objc.sel_registerName.restype = c_void_p

    def _send(receiver: int, message: bytes, *arguments: c_char_p | c_uint64 | c_void_p) -> int:
        signature = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_void_p, *map(type, arguments))
        call = signature(("objc_msgSend", _objc))
        return int(call(receiver, _objc.sel_registerName(message), *arguments) or 0)

    @contextmanager
    def display_awake() -> Iterator[None]:
        process = _send(_objc.objc_getClass(b"NSProcessInfo"), b"processInfo")
        text = c_char_p(_REASON.encode())
        reason = c_void_p(_send(_objc.objc_getClass(b"NSString"), b"stringWithUTF8String:", text))
        options = c_uint64(_USER_INITIATED | _DISPLAY)
        activity = _send(process, b"beginActivityWithOptions:reason:", options, reason)
        _send(activity, b"retain")
        try:
            yield
        finally:
            _send(process, b"endActivity:", c_void_p(activity))
            _send(activity, b"release")

else:
    from PySide6.QtDBus import QDBusConnection, QDBusMessage

    _SCREEN_SAVER = "org.freedesktop.ScreenSaver"

    @contextmanager
    def display_awake() -> Iterator[None]:
        # The desktop drops the request when the connection closes, so a crash undoes it too.
        name = f"awake-{os.urandom(4).hex()}"
        request = QDBusMessage.createMethodCall(
            _SCREEN_SAVER, "/org/freedesktop/ScreenSaver", _SCREEN_SAVER, "Inhibit"
        )
        request.setArguments(["Blackbox", _REASON])
        QDBusConnection.connectToBus(QDBusConnection.BusType.SessionBus, name).send(request)
        try:
            yield
        finally:
            QDBusConnection.disconnectFromBus(name)
