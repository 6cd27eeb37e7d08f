"""The games that a relay can run, by their names on the wire."""
