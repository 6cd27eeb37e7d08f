"""What the window and the page both say when the link fails."""
