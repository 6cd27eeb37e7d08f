"""What a script is made of. It is all data, so a page can be sent it as JSON."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from blackbox.engine.clock import Millis
from blackbox.engine.line import Camera, LineEnd, Microphone
from blackbox.engine.tagged import Tagged
from blackbox.games.blackbox.effects import PanelKind, Picture

Tone: TypeAlias = Literal["amber", "bone", "dim", "red", "green"]
SceneKind: TypeAlias = Literal[
    "lobby", "silence", "reboot", "coming_to", "console", "cockpit",
    "parting", "pause", "ending", "debrief", "card",
]  # fmt: skip
Errand: TypeAlias = Literal[
    "leave", "hide_panel", "prompt", "keepsake", "recording", "podcast", "card",
    "audience_link", "stream_link",
]  # fmt: skip
"""What only a screen can do, each in its own way."""
LineErrand: TypeAlias = Literal["open", "mute", "unmute", "cover", "uncover", "decline"]
"""What only the page that carries a seat's call can do."""

FIRST = ""
"""The scene that is on until the player chooses another."""
UNLINKED = "unlinked"
"""The scene for a screen that has stopped by itself, with no word from the relay."""


class Part(Struct, frozen=True, omit_defaults=True): ...


class Act(Part, frozen=True):
    """A button. Pressing it does each of `send`, `choose`, `copy` and `errand` that it has."""

    label: str
    key: str = ""
    """The name of its key in the settings."""
    send: Tagged | None = None
    choose: str | None = None
    """The scene to go to. Nobody else is told."""
    copy: str = ""
    errand: Errand | None = None
    game: int = 0
    """Which of the room's games a `keepsake` or a `recording` is of, counted from 1."""
    hold: bool = False
    """It cannot be taken back."""
    lit: bool = False
    tone: Tone = "amber"
    after_ms: Millis = 0
    """It is not offered until the stopwatch reads this."""


class Cue(Part, frozen=True):
    """A line that is due until its time is up. The first that is due is the one to show."""

    text: str
    """With none, the cue line is free for a prompt."""
    tone: Tone = "amber"
    until_ms: Millis | None = None
    """Its time is up when the stopwatch reads this."""
    above_ms: Millis | None = None
    """Its time is up when the countdown falls to this."""


class Deck(Part, frozen=True):
    """What a `Dealer` takes prompts from."""

    piles: tuple[tuple[str, ...], ...]
    turns: tuple[int, ...]
    """The pile for the game's first prompt, its second, and so on. The last serves for the rest."""
    ask: Act
    listening: bool = False
    """Both microphones are open, so a silence on the line is a real one."""


class Panel(Part, frozen=True):
    kind: PanelKind
    title: str


class Bay(Part, frozen=True):
    """What is in front of the pilot."""

    kind: Literal["dark", "hatch", "panel", "dice"]
    caption: str = ""
    title: str = ""
    words: str = ""
    tone: Tone = "dim"
    hatch: str = ""
    """The id of the one that is looked at, or worked in."""


class Scene(Part, frozen=True):
    kind: SceneKind
    cues: tuple[Cue, ...]
    acts: tuple[Act, ...] = ()
    """Beside the cue. The last is the obvious one."""
    heading: str = ""
    dark: bool = False
    hum: bool = False

    title: str = ""
    words: tuple[str, ...] = ()
    extras: tuple[Act, ...] = ()
    """Among the words, for whoever looks for them."""
    credit: str = ""
    bay: Bay | None = None
    deck: Deck | None = None
    picture: Picture | None = None
    """The film whose last frame stays, dim, behind the words."""
    clock: bool = False
    """Among the words, and in place of the HUD."""
    invite: bool = False
    writing: bool = False
    """Last words can be written here."""
    hushed: bool = False
    """They are not offered, though any that were begun can be finished."""
    reading: bool = False
    """Last words can be read here."""

    lasts_ms: Millis | None = None
    """When the stopwatch reads this, the screen presses the obvious act itself."""
    then: "Scene | None" = None
    then_ms: Millis = 0
    """When the stopwatch reads this, `then` takes this scene's place. The stopwatch runs on."""


class Happening(Part, frozen=True):
    """It is heard, and staged, when its `id` was not in the script before."""

    id: str
    sound: str
    picture: Picture | None = None
    words: str = ""
    at_left_ms: Millis | None = None
    """It waits for the countdown to fall to this."""
    late: bool = False
    """It is worth hearing even by a screen that was away when it happened."""


class Row(Part, frozen=True):
    """One line of the diagnostic."""

    kind: Literal["heading", "warning", "subsystem"]
    text: str
    tone: Tone
    status: str = ""
    odds: int | None = None
    reachable: bool = False
    repairing: bool = False
    switch: Act | None = None
    spoken: str = ""


class RepairCard(Part, frozen=True):
    caption: str
    title: str
    note: str
    tone: Tone
    figure: str = ""
    share: float = 0
    """Of the bar. While the repair runs, both it and `figure` come from the script's `repair`."""
    lit: bool = False


class Prospect(Part, frozen=True):
    """Something that can still be begun while the countdown reads `needs_ms` or more."""

    name: str
    needs_ms: Millis
    open: str
    """To go before the time that is left for beginning it."""
    shut: str


class Senses(Part, frozen=True):
    """All that the mech can sense of its pilot."""

    caption: str
    status: str
    tone: Tone
    note: str
    trace: bool = False
    """The monitor's signals then give the status and the note."""
    camera: bool = False
    panel: Panel | None = None
    working: str = ""
    """The note while the camera's signals show that panel, which the pilot may have hidden."""


class Console(Part, frozen=True):
    repair: RepairCard
    prospects: tuple[Prospect, ...]
    senses: Senses
    aside: str = ""
    """Beside the countdown."""


class Hatch(Part, frozen=True):
    id: str
    name: str
    detail: str
    look: Act | None
    lamp: Tone = "dim"
    """Green or red, once the pilot knows how its repair went."""


class Cockpit(Part, frozen=True):
    hatches: tuple[Hatch, ...]
    panel: Panel | None = None
    moods: tuple[str, ...] = ()
    """While the monitor is on, the ways that the pilot can say they are."""
    on_camera: str = ""
    lights: tuple[str, ...] = ()
    """The subsystems that are on. Each adds its light to the picture."""


class Calls(Part, frozen=True):
    """Where one seat enters what the other says aloud."""

    caption: str
    acts: tuple[Act, ...]


class Choice(Part, frozen=True):
    act: Act
    """Its label is the scenario's title. It is lit if that is the one on the table."""
    length: str
    pitch: str


class Picker(Part, frozen=True):
    """The scenarios to choose from. It tells neither seat a status or a probability (BB-6)."""

    choices: tuple[Choice, ...]
    note: str
    largest_file: int
    """In bytes. A page sends one more than this at most, and the relay does the refusing."""
    editor: bool
    """It shows the odds, so it is not for the pilot."""


class Lobby(Part, frozen=True):
    role: str
    preparation: tuple[str, ...]
    warnings: str
    credit: str
    name: str
    """What this seat calls the other."""
    company: str
    presence: str
    here: bool
    acts: tuple[Act, ...]
    swap: Act
    by_voice: Act | None
    """Also among `acts`. A table with no invite takes it at once."""
    scenario: str
    picker: Picker


class Letter(Part, frozen=True):
    caption: str
    text: str


class LastWords(Part, frozen=True):
    invitation: str
    prompt: str
    written: str
    longest: int
    too_long: str
    letters: tuple[Letter, ...] = ()


class KeptLine(Part, frozen=True):
    """The debrief's line, which goes in the keepsake."""

    label: str
    hint: str
    written: str
    longest: int
    too_long: str
    theirs: str = ""


class RepairTimer(Part, frozen=True):
    spare_ms: Millis
    """What the countdown will read when it is done."""
    whole_ms: Millis


class Listing(Part, frozen=True):
    """What a start screen says of a game that is not finished."""

    players: tuple[str, ...]


class Control(Part, frozen=True):
    """A button of the line's. A page knows its own end before the relay does, so it picks."""

    label: str
    errand: LineErrand | None = None
    microphone: tuple[Microphone, ...] = get_args(Microphone)
    camera: tuple[Camera, ...] = get_args(Camera)
    """It is due while this seat's microphone and camera are each in one of these states."""
    key: str = ""
    brief: str = ""
    """Its label in play. With none, it is not offered there."""
    lit: bool = False
    alarm: bool = False
    send: Tagged | None = None
    """In place of an errand. A headset can send no command, so it is not given these."""


class Line(Part, frozen=True):
    """The call that the console carries."""

    game: int
    status: str
    tone: Tone
    mine: LineEnd
    """As the relay last heard."""
    note: str = ""
    controls: tuple[Control, ...] = ()
    in_full: bool = False
    """There is room for the status and every control."""
    shut: bool = False
    """No press can open it."""
    cut: str = ""
    """Names the latest cut. A new one closes the line, even on a screen that missed its `shut`."""
    cuts_at: Millis | None = None
    begun: bool = False
    over: bool = False
    """A microphone that is closed now is let go, and not only silenced."""
    filming: bool = False
    """The pilot's camera is wanted, if they allow it."""
    face: bool = False
    """The mech has a picture to see."""

    @property
    def due(self) -> list[Control]:
        microphone, camera = self.mine.microphone, self.mine.camera
        return [c for c in self.controls if microphone in c.microphone and camera in c.camera]


class Take(Part, frozen=True):
    """The voices are to be recorded now."""

    mine: str
    theirs: str
    """The seats that the microphone and the line speak for."""
    run: int
    since: Millis
    """The instant at which that run began."""


class Voices(Part, frozen=True):
    agreed: int = 0
    """How many of the players."""
    tape: str = ""
    """The name under which this game's voices are kept, if they are."""
    light: bool = False
    take: Take | None = None
    erase: tuple[str, ...] = ()
    """The tapes from which either player has withdrawn."""


class Headset(Part, frozen=True):
    """All that is sent to a page that only carries a seat's call."""

    line: Line | None = None
    voices: Voices | None = None


class Script(Part, frozen=True):
    scenes: dict[str, Scene]
    topic: str
    """The screen's stopwatch starts again when this changes, or a scene is chosen."""
    phase: Literal["lobby", "running", "ended"]
    paused: bool = False
    happenings: tuple[Happening, ...] = ()
    needed: str = ""
    """Why the game waits for this seat, for a taskbar or a tab that is behind the call."""
    absence: str = ""
    """What there is to say of the other seat's link or screen."""
    watching: str = ""
    """How large the audience is, if one is admitted."""

    deadline: Millis | None = None
    left_ms: Millis | None = None
    repair: RepairTimer | None = None
    diagnostic: tuple[Row, ...] = ()

    line: Line | None = None
    voices: Voices | None = None
    lobby: Lobby | None = None
    console: Console | None = None
    cockpit: Cockpit | None = None
    calls: Calls | None = None
    roll_prompt: str = ""
    """While there is one, this seat may type a roll of real dice."""
    last_words: LastWords | None = None
    kept_line: KeptLine | None = None
    listing: Listing | None = None
