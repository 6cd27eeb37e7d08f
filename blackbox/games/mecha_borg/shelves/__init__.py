"""The GM's own enemies, weapons, missions and tables, in forms and in a file."""
