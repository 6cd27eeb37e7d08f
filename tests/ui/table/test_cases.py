"""The hand, the news, the finder and the map's pointer and camera, in both languages.

Each passes cases.json. Besides, all that one shows after a step must equal what the other shows,
also on seeded random walks. cases.js is the page's half.
"""

import json
import random
import shutil
import subprocess
from functools import cache
from math import floor
from pathlib import Path

import msgspec
import pytest

from blackbox.engine.table.map import Square, Token
from blackbox.engine.table.messages import SetScene, TapDice, TypeDice
from blackbox.engine.table.screen.script import script_of
from tests.games.breach.hellas import FOE, OTHER
from tests.games.breach.map.plaza import plaza
from tests.games.mecha_borg.field import in_combat, launched, rig
from tests.games.skirmish.front import battle
from ui.table.hand import Hand
from ui.table.map.camera import Camera
from ui.table.map.pointer import Pointer
from ui.table.news import News
from ui.table.side.finding import find

HERE = Path(__file__).parent
CASES = json.loads((HERE / "cases.json").read_text("utf-8"))


@cache
def views():
    table = in_combat().act("p2.describe", name="Straße").act("p3.describe", name="Zoë")
    made = {"combat": table.view("pilot-1"), "the GM's combat": table.view()}
    made["watching"] = table.view("watcher-1")
    made["passed"] = table.act("p1.pass").view()
    made["one moment"] = table.act("p1.catastrophe", row="3").view()
    made["two moments"] = table.act("p2.catastrophe", row="3").view()
    made["one undone"] = table.undo().view()
    table = in_combat().send(TypeDice(True), "pilot-1")
    table.act("p1.attack.machinegun", by="pilot-1", target="grunt-1")
    made["typing a roll"] = table.view("pilot-1")
    table = in_combat().send(TapDice(True), "pilot-1").send(SetScene("The bridge"))
    made["a scene"] = table.view("pilot-1")
    table.act("p1.attack.machinegun", by="pilot-1", target="grunt-1")
    made["a throw"] = table.view("pilot-1")
    table = launched(grunt=12)
    table.rng = random.Random(1)
    made["twelve foes"] = rig(table.act("start_combat"), turn="pilots").view("pilot-1")
    table = battle()
    made["skirmish"] = table.view(table.game.acting)
    table = plaza(**{FOE: "H2", OTHER: "H2"})
    return made | {"map": table.view("player-1"), "the GM's map": table.view()}


class Steps:
    def __init__(self, view):
        self.hand, self.news = Hand(view), News(view)
        self.pointer, self.camera = Pointer(), Camera()
        self.pick, self.aim = self.hand.pick, self.hand.aim
        self.others, self.pan = self.hand.list_other_targets, self.camera.pan

    def view(self, name, typing=False):
        self.hand.follow(views()[name], typing)
        self.news.follow(views()[name], self.hand.script)

    def target(self, id):
        return getattr(self.hand.targets.get(id), "command", None)

    def point(self, id):
        self.hand.pointed = id

    def read(self):
        del self.news.moments[:1]

    def find(self, typed):
        found, rest = find(self.hand.script.choices, typed, self.hand.unit)
        return [*(each.label for each in found), rest]

    def press(self, square, by_mouse):
        outcome = self.pointer.press(Square.named(square), by_mouse)
        return outcome.id if isinstance(outcome, Token) else outcome

    def drag(self, unit, square):
        self.pointer.held = unit
        self.pointer.point(Square.named(square))
        return self.pointer.drop()

    def paint(self, brush, *squares):
        self.pointer.let_go()
        self.pointer.brush = brush
        for square in squares:
            self.pointer.paint_to(Square.named(square))
        return self.pointer.drop()

    def frame(self, *size):
        self.camera.columns, self.camera.rows, self.camera.width, self.camera.height = size

    def zoom(self, cell, *about):
        self.camera.zoom(cell, about or None)

    def show(self, squares, least):
        self.camera.show([*map(Square.named, squares)], least)

    def square(self, x, y):
        return getattr(self.camera.square_at(x, y), "name", None)

    def take(self, name, *given):
        gives = getattr(self, name)(*given)
        hand, news, pointer, camera = self.hand, self.news, self.pointer, self.camera
        if hand.view.board.map:
            pointer.follow(hand, hand.view.board.map)
        return {
            "gives": msgspec.to_builtins(gives),
            "unit": hand.unit,
            "next": hand.next_unit,
            "cue": hand.cue,
            "scene": getattr(hand.scene, "title", ""),
            "bar": [choice.label for choice, _ in hand.bar(False, False)],
            "keys": [key.id if key else "" for _, key in hand.bar(False, bool(news.moments))],
            "targets": [f"{id} {each.odds}" for id, each in hand.targets.items()],
            "small_print": hand.small_print,
            "told": news.told,
            "sound": news.sound,
            "moments": [each.title for each in news.moments],
            "caption": pointer.caption(),
            "proposal": getattr(pointer.proposal(), "label", ""),
            "interest": [each.name for each in pointer.interest()],
            "camera": [floor(each) for each in (camera.cell, camera.left, camera.top)],
        }


def in_the_window(steps):
    screen = Steps(views()[steps[0][1]])
    return [screen.take(*step) for step in steps]


def walk(name):
    """Forty steps, each one that a player could take in that view."""
    rng, view = random.Random(name), views()[name]
    units = list(view.board.cards)
    aims = [each.id for each in script_of(view).choices if each.does == "aim" and not each.barred]

    def square():
        return Square(rng.randrange(10), rng.randrange(4)).name

    def step():
        steps = [["pick", rng.choice(units)], ["aim", rng.choice([*aims, ""])], ["others"]]
        steps += [["point", rng.choice(units)], ["target", rng.choice(units)]]
        steps += [["find", rng.choice(("", "te", "MOVE", "e d"))]]
        if view.board.map:
            steps += [["press", square(), rng.random() < 0.5] for _ in range(6)]
            steps += [["drag", rng.choice(units), square()], ["show", [square(), "AA9"], 22]]
            steps += [["zoom", rng.randrange(99), 70, 30], ["pan", rng.randint(-99, 99), -40]]
        return rng.choice(steps)

    return [["view", name], ["frame", 30, 12, 331, 203], *(step() for _ in range(40))]


def steps_of(case):
    return [step["do"] for step in CASES[case]]


@pytest.mark.parametrize("case", CASES)
def test_the_window_passes_each_case(case):
    for step, shown in zip(CASES[case], in_the_window(steps_of(case)), strict=True):
        assert step == {"do": step["do"]} | {key: shown[key] for key in step.keys() - {"do"}}


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_the_page_shows_the_same_after_every_step_of_the_cases_and_of_random_walks():
    runs = [*map(steps_of, CASES), *map(walk, views())]
    given = {"views": {name: (each, script_of(each)) for name, each in views().items()}}
    printed = subprocess.check_output(
        ["node", HERE / "cases.js"], input=msgspec.json.encode(given | {"runs": runs})
    )
    for steps, on_the_page in zip(runs, json.loads(printed), strict=True):
        for step, *shown in zip(steps, in_the_window(steps), on_the_page, strict=True):
            assert shown[0] == shown[1], (steps[0], step)
