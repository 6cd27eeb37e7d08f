"""A table as a whole: its backup, and the messages that fetch, restore and delete it."""
