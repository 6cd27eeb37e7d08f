"""All that a table's screen would have to decide, decided once for the window and the page."""
