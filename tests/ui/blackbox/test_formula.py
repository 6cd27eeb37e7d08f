import subprocess
import sys

import pytest
from msgspec import to_builtins

from ui.blackbox.moments.formula import least, record


def test_a_record_has_the_arithmetic_in_the_order_it_was_done():
    smaller = {"sign": "min", "left": {"measure": "width"}, "right": 9}
    recorded = record(lambda width: 1 - least(width, 9))
    assert to_builtins(recorded) == {"sign": "-", "left": 1, "right": smaller}


@pytest.mark.parametrize("figure", [lambda roomy: 2 if roomy else 1, lambda width: max(width, 9)])
def test_a_figure_that_branches_on_a_measure_is_refused(figure):
    with pytest.raises(TypeError):
        record(figure)


def test_the_hardware_is_recorded_without_qt():
    code = "import sys; sys.modules['PySide6'] = None; import ui.blackbox.moments.cabin as c"
    subprocess.run([sys.executable, "-c", f"{code}; c.as_json()"], check=True)
