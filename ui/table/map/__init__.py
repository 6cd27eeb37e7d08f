"""A game's grid, in the window. ui/web/table/map is its twin, file for file."""
