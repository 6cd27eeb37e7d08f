"""What lasts from one evening to the next, beside the game: notes, and a history."""
