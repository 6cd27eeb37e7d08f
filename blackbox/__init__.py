"""A console for Blackbox, and for the mecha games that share its table."""

__version__ = "0.2.0"
