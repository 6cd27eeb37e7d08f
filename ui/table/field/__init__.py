"""Units standing in their places."""
