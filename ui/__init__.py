"""The window. Screens hold no rules: they draw a view and send commands."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide hooks `import` to serve `from __feature__ import ...`, which we never use. The hook reads
# the source of every module that is imported after it, and keeps it all: 10 MiB.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
