"""A test (MB-9), from its odds to the catastrophe and the Stress that follow it."""
