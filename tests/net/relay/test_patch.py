"""A large view reaches a client that asks for it as a patch on the one before."""

import json
import shutil
import subprocess
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net.relay import patch as patching

APPLY = """
import { patched } from "./ui/web/client/patch.js";
import { text } from "node:stream/consumers";
const cases = JSON.parse(await text(process.stdin));
console.log(JSON.stringify(cases.map(([first, patches]) => patches.reduce(patched, first))));
"""
VALUES = st.recursive(
    st.none() | st.integers(2, 5) | st.sampled_from(["", "a", "b"]),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.dictionaries(st.sampled_from(["id", "a/b", "~0", "", "0"]), inner, max_size=3)
    ),
    max_leaves=12,
)


def patch(old, new):
    operations = patching.patch(*(msgspec.Raw(msgspec.json.encode(each)) for each in (old, new)))
    return json.loads(msgspec.json.encode(list(operations)))


def in_the_page(cases):
    if not shutil.which("node"):
        pytest.skip("needs Node")
    command = ["node", "--input-type=module", "-e", APPLY]
    root = Path(__file__).parents[3]
    return json.loads(subprocess.check_output(command, input=json.dumps(cases).encode(), cwd=root))


def test_the_page_rebuilds_any_value_from_its_patch():
    pairs = []

    @settings(max_examples=150, derandomize=True, deadline=None, database=None)
    @given(VALUES, VALUES)
    def gather(old, new):
        pairs.append((old, new))

    gather()
    cases = [(old, [patch(old, new)]) for old, new in pairs]
    assert in_the_page(cases) == [new for _, new in pairs]


def test_a_log_that_slides_costs_only_its_new_line():
    old, new = ([{"number": n, "text": "x"} for n in range(at, at + 60)] for at in (1, 2))
    assert patch(old, new) == [
        {"op": "add", "path": "/60", "value": new[-1]},
        {"op": "remove", "path": "/0"},
    ]


async def test_patches_add_up_to_the_view_that_another_client_gets_whole(bench):
    bench.rooms._dice = lambda sides: sides
    gm = await bench.create(game="mecha-borg", seat="gm")
    whole = await bench.join(seat="watcher", understands=["script", "field"])
    page = await bench.join(seat="watcher", understands=["script", "field", "patch"])
    for offer in ("roll_pilot", "roll_pilot", "roll_pilot"):
        await gm.do("act", offer=offer)
    await gm.do("undo")
    for wire in (whole, page):
        await wire.look()
    first, *later = (each for each in page.seen if each["type"] in ("view", "patch"))
    assert [each["type"] for each in later] == ["patch"] * 4
    [rebuilt] = in_the_page([(first, [each["patch"] for each in later])])
    last = [each for each in whole.seen if each["type"] == "view"][-1]
    assert rebuilt["script"]["choices"] == last["script"]["choices"]
    assert (rebuilt["view"]["board"], rebuilt["view"]["log"]) == (
        whole.view["board"],
        whole.view["log"],
    )
    assert "patch" not in {each["type"] for each in gm.seen + whole.seen}
