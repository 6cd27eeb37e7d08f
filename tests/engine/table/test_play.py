import pytest

from blackbox.engine.table.fields import Option
from blackbox.engine.table.play import Stop, Table


def test_a_withdrawn_default_gives_way_to_an_option_that_is_left():
    table = Table(None, care=0, inputs=(), dice=None, asks_for_dice=None, edit=None, when=None)
    among = [Option(each, each) for each in ("ace", "leader", "keep")]
    with pytest.raises(Stop) as stop:
        table.choose("reroll", "Reroll?", among, default="ace", only_while={"ace": lambda: False})
    assert stop.value.question.field.read(None) == "keep"
