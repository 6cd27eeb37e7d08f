"""The page's modules, joined into bundles."""

import subprocess
from graphlib import TopologicalSorter

import pytest

from ui.web.bundle import Module
from ui.web.site import HERE

SOURCES = {
    "kit/a.js": """// A comment.
/** Another,
 * of two lines. */
export const [ONE, TWO] = [1, 2];
export const { length: three } = "/**";
const four = 4;
export { four };
export async function five() {}
""",
    "kit/b.js": 'export { ONE } from "./a.js";\nexport class Six {}\n',
    "main.js": """import * as a from "./kit/a.js";
import {
  ONE as first,
  Six,
} from "./kit/b.js";
import "./kit/a.js";
console.log(Object.keys(a).join(), a.three, first, Six.name);
""",
}
LOADER = """const runs = {};
const loader = { define: (name, run) => (runs[name] = run), valuesOf: (name) => runs[name]() };
"""


def test_no_module_imports_itself_in_a_circle():
    names = [path.relative_to(HERE).as_posix() for path in HERE.rglob("*.js")]
    imports = {name: Module(name, (HERE / name).read_text("utf-8")).imports for name in names}
    assert set(TopologicalSorter(imports).static_order()) == set(names)


@pytest.mark.parametrize(
    "line", ["export let a;", "export default 1;", "export { a as b };", 'import a from "./a.js";']
)
def test_a_form_that_would_not_behave_the_same_is_refused(line):
    with pytest.raises(ValueError, match="cannot be bundled"):
        Module("a.js", line)


def test_a_bundle_does_what_its_modules_do():
    bundle = "".join(Module(name, source).definition() for name, source in SOURCES.items())
    script = f"{LOADER}{bundle}loader.valuesOf('main.js');"
    printed = subprocess.run(["node"], input=script, capture_output=True, text=True, check=True)
    assert printed.stdout == "ONE,TWO,three,five,four 3 1 Six\n"
