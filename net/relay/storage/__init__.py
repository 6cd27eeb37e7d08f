"""Where rooms are kept.

A room writes through its `journal` to the `store`, which is one SQLite file, and `disk` syncs it.
An old log is sealed into `chapters`, which `history` reads, `search` indexes and `rewriting` trims
or mends. `budget`, `space` and `expiry` keep it all within bounds.
"""
