"""The squad's own affairs: the hangar, its file, and values set by hand."""
