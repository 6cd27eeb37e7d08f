"""A title, a few lines and a picture, which the GM shows to the table or prepares in secret."""

from blackbox.engine import picture
from blackbox.engine.names import read_lines
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.fields import bad_value, read_line
from blackbox.engine.table.messages import (
    DropScene,
    Event,
    PutSceneAway,
    Said,
    SceneCommand,
    SceneShown,
    ScenesPrepared,
    SetScene,
)
from blackbox.engine.table.reasons import TableReason
from blackbox.engine.table.state import TableState
from blackbox.engine.table.view import Scene

LONGEST_TITLE = 60
LONGEST_TEXT = 600
MOST_PREPARED = 12


def decide(state: TableState, command: SceneCommand, when: str) -> list[Event]:
    match command:
        case PutSceneAway():
            return [SceneShown()] if state.scene else []
        case DropScene(title):
            return [ScenesPrepared(tuple(each for each in state.prepared if each.title != title))]
        case SetScene(secret=True):
            return [_prepared(state, _read(command), command.replaces)]
        case SetScene():
            return [] if (scene := _read(command)) == state.scene else _shown(scene, when)


def _read(command: SetScene) -> Scene:
    if not (title := read_line(command.title, "A title", LONGEST_TITLE)):
        raise bad_value("A scene", "give it a title")
    lines = read_lines(command.text, "A scene", LONGEST_TEXT)
    return Scene(title, lines, picture.read_id(command.picture))


def _prepared(state: TableState, scene: Scene, replaces: str) -> ScenesPrepared:
    scenes = {each.title: each for each in state.prepared}
    if scene.title != replaces and scenes.get(scene.title, scene) != scene:
        raise Refusal(TableReason.SCENE_EXISTS, title=scene.title)
    scenes[replaces if replaces in scenes else scene.title] = scene
    if len(scenes) > MOST_PREPARED:
        raise Refusal(TableReason.TOO_MANY_SCENES, limit=MOST_PREPARED)
    return ScenesPrepared(tuple(dict.fromkeys(scenes.values())))


def _shown(scene: Scene, when: str) -> list[Event]:
    """The log keeps its words, for when it has been put away."""
    title = Said(scene.title, heading=True, when=when, tone="note", lasting=True)
    lines = (Said(line, lasting=True) for line in [" ".join(scene.text.split())] if line)
    return [SceneShown(scene), title, *lines]
