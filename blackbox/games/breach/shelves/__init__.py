"""The GM's content: as forms, as files, and as much of it as the players may see."""
