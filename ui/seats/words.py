"""What the window and the page both say about seats, invites and saved tables."""
