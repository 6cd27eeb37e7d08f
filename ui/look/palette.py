"""Every colour, for the window and the page alike. It needs no Qt."""

COLOURS = {
    "ground": "#090a0b",
    "black": "#000000",
    "plate": "#101213",
    "line": "#2a2922",
    "metal": "#3d3a2e",
    "dim": "#968e7b",
    "bone": "#d9d0bc",
    "amber": "#ffb347",
    "red": "#ff5c4a",
    "green": "#63e6a0",
    "blue": "#6cb6dc",
}
