"""The commands that a table takes, and the events that it stores."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct, field

from blackbox.engine.table.changes import Change
from blackbox.engine.table.fields import Field
from blackbox.engine.table.view import Limit, LogLine, Roll, Scene, Sound, Tone, Tool


class Message(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class Act(Message, frozen=True, tag="act"):
    offer: str
    values: dict[str, Any] = {}


class Answer(Message, frozen=True, tag="answer"):
    question: int
    value: Any = None
    """Left out, it takes the default or has the relay roll."""


class Undo(Message, frozen=True, tag="undo"):
    step: int | None = None
    """The view's `undo_step`. With it, only that step is taken back."""


class Pause(Message, frozen=True, tag="pause"):
    tool: Tool = "x_card"


class Resume(Message, frozen=True, tag="resume"):
    pass


class AddLimit(Message, frozen=True, tag="add_limit"):
    kind: Literal["line", "veil"]
    text: str


class RemoveLimit(Message, frozen=True, tag="remove_limit"):
    text: str
    kind: Literal["line", "veil"] | None = None
    """Left out, it means the Veil where a Line has the same words."""


class TypeDice(Message, frozen=True, tag="type_dice"):
    on: bool


class TapDice(Message, frozen=True, tag="tap_dice"):
    on: bool


class SetName(Message, frozen=True, tag="set_name"):
    name: str


class RollDice(Message, frozen=True, tag="roll_dice"):
    dice: str
    secret: bool = False


class Write(Message, frozen=True, tag="write"):
    """A line for the log, or a roll if it is written as dice."""

    text: str
    secret: bool = False
    speaker: str = field(default="", name="as")
    """A name for the GM to speak under."""
    to: str = ""
    """The seat to whisper it to."""


class SetScene(Message, frozen=True, tag="set_scene"):
    title: str
    text: str = ""
    picture: str = ""
    secret: bool = False
    """It is kept for later, and not shown."""
    replaces: str = ""
    """The title of the prepared scene whose place it takes."""


class PutSceneAway(Message, frozen=True, tag="put_scene_away"):
    pass


class DropScene(Message, frozen=True, tag="drop_scene"):
    title: str


class SetPortrait(Message, frozen=True, tag="set_portrait"):
    unit: str
    picture: str = ""


class NameTable(Message, frozen=True, tag="name_table"):
    name: str


class TrimLog(Message, frozen=True, tag="trim_log"):
    """Makes space in a full room. It is the relay that carries it out."""


class WriteNote(Message, frozen=True, tag="write_note"):
    note: str
    text: str
    was: str | None = None
    """The text that the writer began from, so that what another has written since is kept."""


Aside: TypeAlias = (
    Pause | Resume | AddLimit | RemoveLimit | TypeDice | TapDice | SetName | NameTable
)
SceneCommand: TypeAlias = SetScene | PutSceneAway | DropScene
Story: TypeAlias = RollDice | Write | WriteNote | SetPortrait | SceneCommand
Command: TypeAlias = TrimLog | Act | Answer | Undo | Story | Aside


class ReadLog(Message, frozen=True, tag="log"):
    """Asked of the relay, which answers with a `LogPage`."""

    before: int | None = None
    search: str = ""


class LogPage(Struct, frozen=True):
    lines: tuple[LogLine, ...]
    more: bool
    """There are earlier lines to ask for."""


class Question(Struct, frozen=True, omit_defaults=True):
    topic: str
    """Tells a replay that an answer still belongs to this question, however it is worded."""
    text: str
    field: Field
    seats: tuple[str, ...] = ()
    """Who is asked; an empty seat is the GM's. The GM may always answer, and is asked if nobody
    else is there."""
    unit: str = ""
    secret: bool = False


class Began(Message, frozen=True, tag="began"):
    seat: str
    offer: str
    values: dict[str, Any] = {}
    care: int = 0


class Rolled(Message, frozen=True, tag="rolled"):
    topic: str
    faces: list[int]


class Asked(Message, frozen=True, tag="asked"):
    id: int
    question: Question


class Answered(Message, frozen=True, tag="answered"):
    topic: str
    value: Any
    care: int = 0


class Edited(Message, frozen=True, tag="edited"):
    """An edit that arrived while a question was open."""

    seat: str
    offer: str
    values: dict[str, Any] = {}


class Finished(Message, frozen=True, tag="finished"):
    pass


class Changed(Message, frozen=True, tag="changed"):
    changes: tuple[Change, ...]


class Said(Message, frozen=True, tag="said"):
    text: str = ""
    secret: str = ""
    """What the GM reads instead."""
    heading: bool = False
    when: str = ""
    tone: Tone = "plain"
    sound: Sound = ""
    lasting: bool = False
    roll: Roll | None = None
    secret_roll: Roll | None = None
    """What the GM sees instead."""
    moment: bool = False
    between: tuple[int, int] | None = None
    """The two listeners of a whisper. They read its `secret`, and nobody else does."""


class Undone(Message, frozen=True, tag="undone"):
    lines: int = 0
    """How many of the players' lines are struck out."""
    secret_lines: int = 0
    """How many more of the GM's."""


class Paused(Message, frozen=True, tag="paused"):
    """It names no seat: nobody ever learns who used a safety tool."""

    tool: Tool


class Resumed(Message, frozen=True, tag="resumed"):
    pass


class LimitsSet(Message, frozen=True, tag="limits_set"):
    limits: tuple[Limit, ...]


class PlayersSet(Message, frozen=True, tag="players_set"):
    names: dict[str, str]
    typing: tuple[str, ...] = ()
    """The seats that roll real dice."""
    tapping: tuple[str, ...] = ()
    """The seats that throw their tests with a tap."""


class ListenersSet(Message, frozen=True, tag="listeners_set"):
    seats: dict[str, int] = {}
    """The number by which whispers know the person in each seat."""
    counted: int = 0
    """The highest number that anybody has been given."""


class SceneShown(Message, frozen=True, tag="scene_shown"):
    scene: Scene | None = None


class ScenesPrepared(Message, frozen=True, tag="scenes_prepared"):
    scenes: tuple[Scene, ...]


class PortraitsSet(Message, frozen=True, tag="portraits_set"):
    pictures: dict[str, str]
    """By the id of each unit's subject."""


class TableNamed(Message, frozen=True, tag="table_named"):
    name: str


class Noted(Message, frozen=True, tag="noted"):
    subject: str
    title: str
    text: str
    secret: bool = False
    jotted: str = ""
    """The notes from a file that this text already includes."""


class Restated(Message, frozen=True, tag="restated"):
    """The table keeps its game and its lines. All else is dropped, for the next events to set."""

    questions: int = 0
    care: int = 0
    pause: Tool | None = None


Input: TypeAlias = Rolled | Answered | Edited
Event: TypeAlias = (
    Began
    | Input
    | Asked
    | Finished
    | Changed
    | Said
    | Undone
    | Paused
    | Resumed
    | LimitsSet
    | PlayersSet
    | ListenersSet
    | SceneShown
    | ScenesPrepared
    | PortraitsSet
    | TableNamed
    | Noted
    | Restated
)
