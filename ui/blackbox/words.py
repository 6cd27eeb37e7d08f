"""What the window and the page both say in Blackbox, beyond its script."""
