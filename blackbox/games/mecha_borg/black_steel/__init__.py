"""Black Steel Bastards, Castle Grief's house rules, as switches. Each plugs into a named point."""
