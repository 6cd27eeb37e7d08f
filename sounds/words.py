"""What the window and the page both say about sound."""

MUTED = "The sound is muted."
SILENT = "The volume is at zero."
