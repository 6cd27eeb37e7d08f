"""Gathers this folder, the palette, the keys and the sounds into the table that a relay serves.

It needs no Qt. A relay answers each request on a connection of its own, so the page carries every
stylesheet within it, and its modules come in bundles: one for all that the lobby needs, and one for
each folder with an index.js, which is fetched when it is wanted.
"""

import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from pkgutil import resolve_name
from string import Template

from msgspec import to_builtins

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.fields import LARGEST_FILE
from blackbox.games import GAMES
from net.relay.site import File, Site
from sounds.cues import Cue
from ui.desktop import sight
from ui.look.palette import COLOURS
from ui.web.bundle import Module, with_imports

HERE = Path(__file__).parent
MEDIA_TYPES = {
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wav": "audio/wav",
    ".woff2": "font/woff2",
}
SCRIPT = "text/javascript; charset=utf-8"
FIRST_BUNDLE = ("main.js", "blackbox/index.js")
KEYS = {
    "common": "ui.desktop.actions:COMMON",
    "blackbox": "ui.blackbox.actions:ALL",
    "table": "ui.table.keys:ALL",
}
WORDS = {
    "client": "net.client.words",
    "sounds": "sounds.words",
    "widgets": "ui.widgets.words",
    "seats": "ui.seats.words",
    "blackbox": "ui.blackbox.words",
    "table": "ui.table.words",
}
DOOR_PRELOAD = '<link rel="preload" as="fetch" href="?door" crossorigin>'
MADE = {
    "blackbox/moments/cabin.json": "ui.blackbox.moments.cabin:as_json",
    "blackbox/moments/films.json": "ui.blackbox.moments:as_json",
}
FONTS = {400: "fonts/regular.woff2", 700: "fonts/bold.woff2"}


def make_site(anyone_may_host: bool, source: Path = HERE) -> Site:
    paths = {path.relative_to(source).as_posix(): path for path in sorted(source.rglob("*"))}
    paths |= {f"sounds/{cue.path.name}": cue.path for cue in Cue if cue.path.exists()}
    files = {
        name: File(MEDIA_TYPES[path.suffix], path.read_bytes())
        for name, path in paths.items()
        if path.suffix in MEDIA_TYPES
    }
    files |= {name: File(MEDIA_TYPES[".json"], resolve_name(make)()) for name, make in MADE.items()}
    # The kit's come first, so that a game's rules win over them.
    sheets = sorted((n for n in paths if n.endswith(".css")), key=lambda n: n[:4] != "kit/")
    rules = "".join(paths[name].read_text(encoding="utf-8") for name in sheets)
    template = (source / "index.html").read_text(encoding="utf-8")
    sources = {n: path.read_text(encoding="utf-8") for n, path in paths.items() if n[-3:] == ".js"}
    loader = sources.pop("loader.js")
    files |= {name: File(SCRIPT, text.encode()) for name, text in _bundles(sources).items()}
    facts = shared_facts() | {"anyoneMayHost": anyone_may_host}

    contents = [file.body for file in files.values()]
    contents.append(repr((list(files), COLOURS, rules, template, loader, facts)).encode())
    version = sha256(b"".join(contents)).hexdigest()[:12]

    def page(root: str) -> tuple[File, str]:
        folder = f"{root}page/{version}/"
        style = _palette_and_fonts(folder) + rules
        html = Template(template).substitute(
            ground=COLOURS["ground"],
            folder=folder,
            door=DOOR_PRELOAD if root else "",
            style=style,
            version=version,
            loader=loader,
            facts=json.dumps(facts).replace("<", "\\u003c"),
        )
        return File("text/html; charset=utf-8", html.encode()), _allowing(style)

    (start, start_style), (door, door_style) = page(""), page("../")
    policy = (
        f"default-src 'none'; script-src 'self' {_allowing(loader)}; "
        f"style-src {start_style} {door_style}; "
        # A headset hands its recording to its window, which listens on loopback.
        "connect-src 'self' ws://127.0.0.1:*; font-src 'self'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return Site(version, start, door, policy, files)


def shared_facts() -> dict[str, object]:
    """What the page would otherwise have to repeat. kit/facts.js gives the types."""
    return {
        "poster": to_builtins(GAMES["blackbox"].poster(GAMES["blackbox"].empty)),
        "largestFile": LARGEST_FILE,
        "longestName": LONGEST_NAME,
        "delays": sight.DELAYS._asdict(),
        "colours": COLOURS,
        "heart": _constants("ui.blackbox.pulse"),
        "sounds": [cue.path.stem for cue in Cue],
        "keys": {
            group: [action._asdict() for action in resolve_name(actions)]
            for group, actions in KEYS.items()
        },
        "words": {area: _constants(module) for area, module in WORDS.items()},
    }


def _constants(module: str) -> dict[str, object]:
    return {name: value for name, value in vars(resolve_name(module)).items() if name.isupper()}


def _palette_and_fonts(folder: str) -> str:
    colours = "".join(f"--{name}:{colour};" for name, colour in COLOURS.items())
    faces = "".join(
        f'@font-face{{font-family:"JetBrains Mono";font-weight:{weight};font-display:swap;'
        f"src:url({folder}{name})}}"
        for weight, name in FONTS.items()
    )
    return f":root{{{colours}}}{faces}"


def _allowing(inline: str) -> str:
    """What a content policy calls that script or stylesheet."""
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


def _bundles(sources: Mapping[str, str]) -> dict[str, str]:
    modules = {name: Module(name, source) for name, source in sources.items()}
    first = with_imports(FIRST_BUNDLE, modules)
    bundles = {"bundle.js": first}
    for name in modules:
        if name.endswith("/index.js") and name not in first:
            needed = with_imports([name], modules)
            bundles[name.replace("index.js", "bundle.js")] = [e for e in needed if e not in first]
    return {path: "".join(modules[e].definition() for e in each) for path, each in bundles.items()}
