"""Black Steel Bastards, Castle Grief's house rules, as switches. Each module ends with its list."""
