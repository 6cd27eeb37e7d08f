"""What a unit is worth and what can befall it, in an encounter or out of one."""
