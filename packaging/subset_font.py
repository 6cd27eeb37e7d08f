"""Cuts the window's font down for the page. Run it when `CHARACTERS` or the font changes."""

from pathlib import Path

from fontTools import subset

UI = Path(__file__).resolve().parents[1] / "ui"
FACES = {
    UI / "look/fonts/JetBrainsMono-Regular.ttf": UI / "web/fonts/regular.woff2",
    UI / "look/fonts/JetBrainsMono-Bold.ttf": UI / "web/fonts/bold.woff2",
}
# Latin, punctuation, arrows and shapes. The browser finds any other in the system's fonts.
CHARACTERS = "20-7e a0-17f 2013-2026 2039-203a 2190-2193 2212 232b 25a0-25cf 2713 2715"


def cut(source: Path, target: Path) -> None:
    # With no features there are no ligatures, which would draw a name such as `<=>` as an arrow.
    options = subset.Options(flavor="woff2", hinting=False, layout_features=[])
    options.name_IDs += [13, 14]  # The licence travels in the font.
    font, cutter = subset.load_font(source, options), subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    cutter.subset(font)
    subset.save_font(font, target, options)


if __name__ == "__main__":
    for source, target in FACES.items():
        cut(source, target)
