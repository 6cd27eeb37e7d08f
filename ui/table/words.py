"""What the window and the page both say at a table game."""
