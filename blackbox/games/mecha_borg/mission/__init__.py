"""A mission: its course, its rounds, and what each side and the GM can do in it."""
